-- Days are ISO dates in the user's zone. A claim's text, time and scope are its item's.
CREATE TABLE claims (
    item INTEGER PRIMARY KEY REFERENCES items ON DELETE CASCADE,
    type TEXT NOT NULL,
    importance TEXT NOT NULL,
    authority TEXT NOT NULL,
    conversation TEXT,                      -- where it was said
    valid_from TEXT,
    valid_until TEXT,
    day TEXT,                               -- the day it speaks of
    yearly INTEGER NOT NULL DEFAULT 0,      -- that day comes round, as a birthday does
    suspended INTEGER NOT NULL DEFAULT 0,
    uses INTEGER NOT NULL DEFAULT 0,
    last_used REAL,
    good INTEGER NOT NULL DEFAULT 0,
    wrong INTEGER NOT NULL DEFAULT 0
) STRICT;

-- A claim's history. Whether it is paused, completed or replaced on a day is read from here.
CREATE TABLE claim_events (
    claim INTEGER NOT NULL REFERENCES items ON DELETE CASCADE,
    time REAL NOT NULL,
    day TEXT NOT NULL,                      -- from when it holds
    event TEXT NOT NULL,
    other INTEGER REFERENCES items ON DELETE CASCADE    -- the claim that replaced it
) STRICT;
CREATE INDEX claim_events_by_claim ON claim_events (claim);
CREATE INDEX claim_events_by_other ON claim_events (other) WHERE other IS NOT NULL;

-- Checksums of what each claim is about, to find the few that a new one may repeat or contradict.
-- Missing rows are rebuilt from the text.
CREATE TABLE claim_cues (
    cue INTEGER NOT NULL,
    claim INTEGER NOT NULL REFERENCES items ON DELETE CASCADE,
    PRIMARY KEY (cue, claim)
) STRICT, WITHOUT ROWID;
CREATE INDEX claim_cues_by_claim ON claim_cues (claim);

-- Checksums of what a message mentioned that was too uncertain to save or offer the first time.
CREATE TABLE mentions (
    cue INTEGER NOT NULL,
    message INTEGER NOT NULL REFERENCES items ON DELETE CASCADE,
    PRIMARY KEY (cue, message)
) STRICT, WITHOUT ROWID;
CREATE INDEX mentions_by_message ON mentions (message);

-- What waits for a yes or no. Its text and reason are its item's text and label.
CREATE TABLE proposals (
    item INTEGER PRIMARY KEY REFERENCES items ON DELETE CASCADE,
    action TEXT NOT NULL,
    claim INTEGER REFERENCES items ON DELETE CASCADE,   -- the claim that would change
    other INTEGER REFERENCES items ON DELETE CASCADE,   -- the claim that would take its place
    cue INTEGER NOT NULL                                -- the same for the same proposal
) STRICT;
CREATE INDEX proposals_by_claim ON proposals (claim);
CREATE INDEX proposals_by_other ON proposals (other);
CREATE INDEX proposals_by_cue ON proposals (cue);
