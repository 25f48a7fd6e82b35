-- Neighbours are found through the search index now, and mentions are counted by their exact words.
DROP TABLE claim_cues;
DELETE FROM mentions;

-- The user's messages and claims that the judge has yet to read.
CREATE TABLE unjudged (item INTEGER PRIMARY KEY REFERENCES items ON DELETE CASCADE) STRICT;

-- Format 1 knew a rejection by a digest that only its own rules could make. So wherever anything may have
-- been rejected or undone, the old messages count as read, and nothing is proposed from them again.
INSERT INTO unjudged SELECT key FROM items
WHERE kind = 'message' AND role = 'user' AND NOT EXISTS (SELECT 1 FROM markers);

-- The user's messages that state nothing, and so can answer nothing.
CREATE TABLE questions (item INTEGER PRIMARY KEY REFERENCES items ON DELETE CASCADE) STRICT;

-- How important the claim would be, by which the review is ordered.
ALTER TABLE proposals ADD COLUMN importance TEXT NOT NULL DEFAULT 'medium';

-- The next dream compares all claims anew.
DELETE FROM meta WHERE name IN ('dream_compared', 'dream_counted');
