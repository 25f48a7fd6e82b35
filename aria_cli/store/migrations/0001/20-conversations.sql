-- A conversation's messages, title and material are the items whose thread is its id.
CREATE TABLE conversations (
    key INTEGER PRIMARY KEY AUTOINCREMENT,
    origin TEXT UNIQUE,     -- what identifies it in the export it came from
    source TEXT             -- the file it was imported from; NULL for a chat with aria
) STRICT;

CREATE TABLE messages (
    item INTEGER PRIMARY KEY REFERENCES items ON DELETE CASCADE,
    source_id TEXT,         -- its id in that file
    model TEXT,
    complete INTEGER NOT NULL DEFAULT 1
) STRICT;
