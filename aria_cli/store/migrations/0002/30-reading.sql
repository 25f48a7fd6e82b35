-- Words are stemmed and folded in more languages, so the keywords are written again when the store opens.
INSERT INTO meta SELECT 'keywords_outdated', 1 WHERE EXISTS (SELECT 1 FROM items);

-- How a document was read: by which version of the readers, and in which encoding if the user named one.
-- Sync reads a file again when either is not what it would use now.
ALTER TABLE documents ADD COLUMN reader INTEGER NOT NULL DEFAULT 1;
ALTER TABLE documents ADD COLUMN encoding TEXT;
ALTER TABLE roots ADD COLUMN encoding TEXT;
