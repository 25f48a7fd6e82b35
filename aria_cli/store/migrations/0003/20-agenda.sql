-- The occurrences of a repeat that are left out: days or wall-clock times, with spaces between them.
ALTER TABLE schedules ADD COLUMN skipped TEXT;
-- An entry that is due some minutes ahead of another, and moves with it or with the claim that replaces it.
ALTER TABLE schedules ADD COLUMN follows INTEGER REFERENCES items ON DELETE SET NULL;
ALTER TABLE schedules ADD COLUMN minutes_ahead INTEGER;
CREATE INDEX schedules_by_followed ON schedules (follows) WHERE follows IS NOT NULL;
-- How long before it is due an entry reminds, if not as the settings say.
ALTER TABLE schedules ADD COLUMN lead_minutes INTEGER;
