-- How private a claim is, beyond what its reading says.
-- The level that the user chose. It outranks everything else.
ALTER TABLE claims ADD COLUMN level TEXT CHECK (level IN ('ordinary', 'private', 'secret'));
-- The level of an earlier version, which holds even after that version is forgotten.
ALTER TABLE claims ADD COLUMN inherited_level TEXT CHECK (inherited_level IN ('private', 'secret'));
CREATE INDEX secret_claims ON claims (item) WHERE coalesce(level, inherited_level) = 'secret';
CREATE INDEX secret_parts ON parts (item) WHERE level = 'secret';
