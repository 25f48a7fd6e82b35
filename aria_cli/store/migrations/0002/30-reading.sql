-- Words are stemmed and folded in more languages, so the keywords are written again when the store opens.
INSERT INTO meta SELECT 'keywords_outdated', 1 WHERE EXISTS (SELECT 1 FROM items);
