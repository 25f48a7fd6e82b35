-- These tables are empty until the store joins other devices. None holds any of the user's words.

-- The name by which every device knows an item, conversation, document, feed or marker.
CREATE TABLE names (
    name TEXT PRIMARY KEY,
    owner TEXT NOT NULL,        -- the table that holds it
    key ANY,                    -- NULL once it is deleted, which makes this row its tombstone
    changed INTEGER NOT NULL,   -- the number of the file of this device that carries its last change
    version TEXT NOT NULL       -- JSON: a checksum of each value, and when those that were changed were
) STRICT;
CREATE UNIQUE INDEX names_by_key ON names (owner, key) WHERE key IS NOT NULL;
CREATE INDEX names_by_change ON names (changed);

-- What was written since `names` was last brought up to date. Joining adds the triggers that fill it.
CREATE TABLE changes (
    owner TEXT NOT NULL,
    key ANY NOT NULL,
    removed INTEGER NOT NULL DEFAULT 0,     -- a document that the user took out, rather than lost its file
    PRIMARY KEY (owner, key)
) STRICT, WITHOUT ROWID;

-- Each time that something was forgotten, on any device.
CREATE TABLE forgets (
    id TEXT PRIMARY KEY,
    request TEXT,                       -- JSON: names, scope and a digest. NULL once every device has it
    sent INTEGER NOT NULL DEFAULT 0     -- this device has written its files anew since
) STRICT;

-- Every file that this device has written, by which it tells them from those of a copy of itself.
CREATE TABLE sent (
    number INTEGER PRIMARY KEY,
    after INTEGER NOT NULL,     -- it holds what has changed since the file of this number, or with 0 everything
    checksum TEXT NOT NULL,
    size INTEGER NOT NULL,
    current INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE INDEX sent_current ON sent (number) WHERE current;
