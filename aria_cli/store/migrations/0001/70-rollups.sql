-- A rollup's time is the start of its period, and its messages are its `derived` links.
CREATE TABLE rollups (
    item INTEGER PRIMARY KEY REFERENCES items ON DELETE CASCADE,
    period TEXT NOT NULL,                   -- week or month
    first_day TEXT NOT NULL,
    messages INTEGER NOT NULL,              -- how many it was made from
    model TEXT,                             -- the model that wrote it; NULL for quoted sentences
    awaits_model INTEGER NOT NULL,          -- no model has had a try at it yet
    closed INTEGER NOT NULL DEFAULT 0       -- some of its messages have expired, so it is never redone
) STRICT;
