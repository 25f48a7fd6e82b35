-- Terms come from language.tokens, so the tokenizer only splits at spaces.
CREATE VIRTUAL TABLE keywords USING fts5(terms, tokenize = 'ascii');
INSERT INTO keywords (keywords, rank) VALUES ('secure-delete', 1);

CREATE TRIGGER unindex AFTER DELETE ON items BEGIN
    DELETE FROM keywords WHERE rowid = old.key;
END;
