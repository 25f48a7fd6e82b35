-- Earlier formats took every event for a fact. A dream sorts their claims, and proposes to undo what that did.
ALTER TABLE claims ADD COLUMN sorted INTEGER NOT NULL DEFAULT 0;
CREATE INDEX claims_unsorted ON claims (item) WHERE NOT sorted;
