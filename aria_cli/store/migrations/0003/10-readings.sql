-- The reading of a message or claim. It holds no free text, goes with its item, and can be made again.
CREATE TABLE readings (
    item INTEGER PRIMARY KEY REFERENCES items ON DELETE CASCADE,
    reader INTEGER NOT NULL     -- the version that made it
) STRICT;

CREATE TABLE parts (
    item INTEGER NOT NULL REFERENCES readings ON DELETE CASCADE,
    start INTEGER NOT NULL,
    stop INTEGER NOT NULL,
    own INTEGER NOT NULL,       -- not pasted or quoted
    kinds TEXT NOT NULL,        -- JSON: the probability of each kind that is not out of the question
    level TEXT NOT NULL CHECK (level IN ('ordinary', 'private', 'secret')),
    first_day TEXT,             -- the day or period that it names, if any
    last_day TEXT,
    quantities TEXT NOT NULL,   -- JSON: value, unit and span of each
    PRIMARY KEY (item, start)
) STRICT, WITHOUT ROWID;

-- The earlier words that a part needs, as spans of the item that holds them.
CREATE TABLE borrowings (
    item INTEGER NOT NULL REFERENCES readings ON DELETE CASCADE,
    part INTEGER NOT NULL,      -- its start
    position INTEGER NOT NULL,
    source INTEGER NOT NULL REFERENCES items ON DELETE CASCADE,
    start INTEGER NOT NULL,
    stop INTEGER NOT NULL,
    PRIMARY KEY (item, part, position)
) STRICT, WITHOUT ROWID;
CREATE INDEX borrowings_by_source ON borrowings (source);

CREATE TRIGGER unread AFTER UPDATE OF text ON items BEGIN
    DELETE FROM parts WHERE item = old.key;
    DELETE FROM borrowings WHERE item = old.key OR source = old.key;
    DELETE FROM readings WHERE item = old.key;
END;
