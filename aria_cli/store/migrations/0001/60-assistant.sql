-- How each of aria's replies came about. The words of its steps are in a trace item derived from the reply.
CREATE TABLE turns (
    item INTEGER PRIMARY KEY REFERENCES items ON DELETE CASCADE,
    route TEXT NOT NULL,
    outside INTEGER NOT NULL,   -- whether the reply could repeat text that the user did not write
    figures TEXT NOT NULL       -- JSON numbers: token budget, timings, and the score of each source
) STRICT;

-- Journal entries that outlast the retention period.
CREATE TABLE kept (item INTEGER PRIMARY KEY REFERENCES items ON DELETE CASCADE) STRICT;
