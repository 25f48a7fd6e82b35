-- Terms come from language.keywords, so the tokenizer only splits at spaces.
CREATE VIRTUAL TABLE keywords USING fts5(
    terms, tokenize = "ascii tokenchars '+#'", detail = none, columnsize = 0
);
INSERT INTO keywords (keywords, rank) VALUES ('secure-delete', 1);

CREATE TRIGGER unindex AFTER DELETE ON items BEGIN
    DELETE FROM keywords WHERE rowid = old.key;
END;

-- A recallable item is either here or in `vectors`.
CREATE TABLE unembedded (item INTEGER PRIMARY KEY REFERENCES items ON DELETE CASCADE) STRICT;

-- One vector for each passage of the item, a signed byte per dimension, end to end.
CREATE TABLE vectors (
    item INTEGER PRIMARY KEY REFERENCES items ON DELETE CASCADE,
    passages INTEGER NOT NULL,
    data BLOB NOT NULL
) STRICT;

-- The same vectors at one bit per dimension, which sqlite-vec scans for candidates. In an ordinary table
-- they take any filter and any dimension, and are deleted as securely as the text.
CREATE TABLE sketches (
    item INTEGER NOT NULL REFERENCES vectors ON DELETE CASCADE,
    passage INTEGER NOT NULL,
    shelf TEXT NOT NULL,    -- the item's role or else its kind, so that a scan needs no join
    bits BLOB NOT NULL,
    PRIMARY KEY (shelf, item, passage)
) STRICT, WITHOUT ROWID;
CREATE INDEX sketches_by_item ON sketches (item);

CREATE INDEX items_by_speaker ON items (label) WHERE kind = 'message' AND label != '';
