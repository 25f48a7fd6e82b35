"""The SQLite file: connection, migrations, items and links, the search index, erasure."""
