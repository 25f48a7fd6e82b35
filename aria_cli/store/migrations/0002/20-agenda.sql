-- What puts a claim on the agenda. A moment is text of one of three forms: a day (2026-03-04), an instant
-- (2026-03-04T09:30:00Z) or, in a repeat, a wall-clock time that follows the user's zone (2026-03-04T09:30:00).
CREATE TABLE schedules (
    claim INTEGER PRIMARY KEY REFERENCES items ON DELETE CASCADE,
    kind TEXT NOT NULL,                     -- task, appointment or state
    due TEXT,                               -- of a repeat, the first occurrence
    until TEXT,                             -- the end of what takes a while
    repeats TEXT,                           -- an RRULE
    done TEXT,                              -- the occurrences up to this one are dealt with
    snoozed TEXT,                           -- when the occurrence `done` comes back, if it was only put off
    reminder TEXT,                          -- the next occurrence to remind of
    held_until REAL NOT NULL DEFAULT 0      -- a process is delivering that reminder
) STRICT;
CREATE INDEX schedules_by_reminder ON schedules (reminder) WHERE reminder IS NOT NULL;

-- Claims of format 1, from a file or an export, are read for their schedule when the agenda is next used.
ALTER TABLE claims ADD COLUMN schedule_read INTEGER NOT NULL DEFAULT 0;
CREATE INDEX claims_with_schedule_unread ON claims (item) WHERE NOT schedule_read;
