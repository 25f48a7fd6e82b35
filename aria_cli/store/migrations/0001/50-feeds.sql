-- A feed's title and watchlist are the items whose thread is its id. Its entries are documents.
CREATE TABLE feeds (
    key INTEGER PRIMARY KEY AUTOINCREMENT,
    url TEXT NOT NULL UNIQUE,
    collection TEXT,
    etag TEXT,              -- with `modified`, what the server last sent, for a conditional request
    modified TEXT,
    synced REAL             -- when it last answered, in seconds since the epoch
) STRICT;
CREATE INDEX documents_by_feed ON documents (feed) WHERE feed IS NOT NULL;
