-- What a document is: a message, an event or a contact is a record, which gets no guide.
ALTER TABLE documents ADD COLUMN kind TEXT NOT NULL DEFAULT 'document'
    CHECK (kind IN ('document', 'mail', 'event', 'contact'));

-- A document's titles, tags, aliases and link targets are items of the kind 'title', told apart by position.
-- Every question is checked for them, which this index makes a short scan.
CREATE INDEX items_by_name ON items (position, text, thread, hidden) WHERE kind = 'title';

-- When an imported event takes place. Its words are in its document. Times are as the clock in `zone` shows them.
CREATE TABLE events (
    document INTEGER PRIMARY KEY REFERENCES documents ON DELETE CASCADE,
    start TEXT NOT NULL,        -- an ISO day or time
    zone TEXT,                  -- an IANA name or a VTIMEZONE's rules; NULL is wherever the user is
    seconds INTEGER NOT NULL,   -- how long each occurrence lasts
    rule TEXT,                  -- an RRULE
    added TEXT NOT NULL,        -- further starts, with spaces between them
    skipped TEXT NOT NULL,      -- starts that were cancelled or moved, likewise
    last_day TEXT               -- no occurrence lasts beyond it; NULL if they never end
) STRICT;

-- The line of a Markdown or text file on which a chunk starts.
CREATE TABLE lines (
    item INTEGER PRIMARY KEY REFERENCES items ON DELETE CASCADE,
    line INTEGER NOT NULL
) STRICT;
