-- Which models can be told not to think is worked out anew.
DELETE FROM meta WHERE name LIKE 'traits\_%' ESCAPE '\';
