CREATE TABLE meta (name TEXT PRIMARY KEY, value ANY) STRICT;

-- All of the user's text, and all text derived from it. No other table holds free text,
-- so one scan finds whatever is to be forgotten.
CREATE TABLE items (
    key INTEGER PRIMARY KEY AUTOINCREMENT,
    kind TEXT NOT NULL,
    time REAL NOT NULL,                     -- seconds since the epoch
    hidden INTEGER NOT NULL DEFAULT 0,      -- mirrors `hides`
    thread TEXT,                            -- id of its conversation or document
    position INTEGER NOT NULL DEFAULT 0,    -- order within the thread
    role TEXT,                              -- user or assistant, for a message
    scope TEXT NOT NULL DEFAULT 'global',
    origin TEXT,                            -- where it was imported from; holds none of its words
    label TEXT NOT NULL DEFAULT '',         -- speaker, heading or title
    text TEXT NOT NULL
) STRICT;
CREATE INDEX items_by_kind ON items (kind, time);
CREATE INDEX items_by_thread ON items (thread, position) WHERE thread IS NOT NULL;
CREATE UNIQUE INDEX items_by_origin ON items (origin) WHERE origin IS NOT NULL;

-- What came from what. start and stop bound the quoted span of the source's text.
CREATE TABLE links (
    item INTEGER NOT NULL REFERENCES items ON DELETE CASCADE,
    relation TEXT NOT NULL,
    source INTEGER NOT NULL REFERENCES items ON DELETE CASCADE,
    position INTEGER NOT NULL DEFAULT 0,
    start INTEGER,
    stop INTEGER,
    PRIMARY KEY (item, relation, source)
) STRICT, WITHOUT ROWID;
CREATE INDEX links_by_source ON links (source);

-- An item is hidden while at least one suspended claim is the cause.
CREATE TABLE hides (
    item INTEGER NOT NULL REFERENCES items ON DELETE CASCADE,
    cause INTEGER NOT NULL REFERENCES items ON DELETE CASCADE,
    PRIMARY KEY (item, cause)
) STRICT, WITHOUT ROWID;
CREATE INDEX hides_by_cause ON hides (cause);
CREATE TRIGGER hide AFTER INSERT ON hides BEGIN
    UPDATE items SET hidden = 1 WHERE key = new.item;
END;
CREATE TRIGGER reveal AFTER DELETE ON hides BEGIN
    UPDATE items SET hidden = EXISTS (SELECT 1 FROM hides WHERE item = old.item) WHERE key = old.item;
END;

-- Digests of what was forgotten, which import checks.
CREATE TABLE markers (digest BLOB PRIMARY KEY) STRICT, WITHOUT ROWID;
