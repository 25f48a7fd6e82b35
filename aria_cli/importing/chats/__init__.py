"""Readers for other programs' chat histories. Each turns its format into `ImportedMessage` records."""
