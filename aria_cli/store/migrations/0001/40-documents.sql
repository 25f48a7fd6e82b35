-- A document's chunks, guide, title, tags and author are the items whose thread is its id.
CREATE TABLE documents (
    key INTEGER PRIMARY KEY AUTOINCREMENT,
    origin TEXT NOT NULL UNIQUE,    -- what identifies it from one import to the next
    source TEXT NOT NULL,           -- its path or address, as shown
    digest TEXT NOT NULL,           -- of the bytes it was made from
    sentences BLOB NOT NULL,        -- a digest of each sentence it came with, to tell which were forgotten
    date REAL NOT NULL,             -- seconds since the epoch
    collection TEXT,
    pinned INTEGER NOT NULL DEFAULT 0,
    catalogue INTEGER NOT NULL DEFAULT 0,
    feed TEXT                       -- id of the feed it came from
) STRICT;
CREATE INDEX documents_by_digest ON documents (digest);
CREATE INDEX documents_by_date ON documents (date);

CREATE TABLE pages (
    item INTEGER PRIMARY KEY REFERENCES items ON DELETE CASCADE,
    page INTEGER NOT NULL
) STRICT;

-- The folders and files that `sync` revisits. NULL takes the value of the folder around it.
-- Paths are bytes, because a file's name need not be text.
CREATE TABLE roots (
    path BLOB PRIMARY KEY,
    folder INTEGER NOT NULL,
    collection TEXT,
    standing TEXT CHECK (standing IN ('ordinary', 'pinned', 'catalogue'))
) STRICT;

-- Files as they were when last read, so that an unchanged one is not opened.
CREATE TABLE files (
    path BLOB PRIMARY KEY,
    stamp TEXT NOT NULL,
    document INTEGER UNIQUE REFERENCES documents ON DELETE CASCADE,     -- NULL for a chat log
    records INTEGER NOT NULL        -- what it counts for in a report: 1, or a chat log's messages
) STRICT;
