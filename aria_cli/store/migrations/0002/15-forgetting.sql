-- The places where a document lacks a unit of its file, because that was forgotten. They outlive the
-- document, since its file may return. `documents.sentences` did this job in format 1, and is empty since.
CREATE TABLE gaps (
    origin BLOB NOT NULL,       -- a digest of the document's origin
    number INTEGER NOT NULL,
    section INTEGER NOT NULL,   -- -1 for the chunks, or else the position of an item of the kind title
    place INTEGER,              -- the letters and digits before it in the section; NULL once the file lacks it too
    digest BLOB,                -- of the unit; NULL for a bare word or number, which could be guessed from one
    size INTEGER NOT NULL,      -- the unit's letters and digits
    PRIMARY KEY (origin, number)
) STRICT, WITHOUT ROWID;
