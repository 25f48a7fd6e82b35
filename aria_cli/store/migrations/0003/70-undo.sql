-- What the last few messages and actions changed, so that it can be taken back. It belongs to this one file.
CREATE TABLE undo_log (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    conversation TEXT,                                      -- NULL for what was done outside a chat
    message INTEGER REFERENCES items ON DELETE CASCADE,
    changes TEXT NOT NULL,      -- JSON: each row before and after. A former text is a trace, named by its key
    items TEXT NOT NULL,        -- JSON: the keys of the items that those rows are about
    events TEXT NOT NULL        -- JSON: for each claim among them, how long its history was afterwards
) STRICT;
CREATE INDEX undo_log_by_message ON undo_log (message);

-- The former texts go with their record.
CREATE TRIGGER drop_former_texts AFTER DELETE ON undo_log BEGIN
    DELETE FROM items WHERE kind = 'trace' AND key IN (SELECT value ->> 'former' FROM json_each(old.changes));
END;
