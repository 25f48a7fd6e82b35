-- A message, event or contact is known in any file by its Message-ID or UID, of which `record` is a digest.
ALTER TABLE documents ADD COLUMN record TEXT;
ALTER TABLE documents ADD COLUMN occurrence TEXT NOT NULL DEFAULT '';   -- the start that it changes in a series
ALTER TABLE documents ADD COLUMN revision INTEGER NOT NULL DEFAULT 0;   -- the highest of a record holds
CREATE INDEX documents_by_record ON documents (record) WHERE record IS NOT NULL;

-- What was forgotten at a gap, and a checksum of its key words, by which it is found once it has been edited.
ALTER TABLE gaps ADD COLUMN cause TEXT NOT NULL DEFAULT 'fact' CHECK (cause IN ('words', 'fact', 'passage'));
ALTER TABLE gaps ADD COLUMN checksum INTEGER;
