"""Looking after the store: export, backup, doctor, reindex, stats."""
