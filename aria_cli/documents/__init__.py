"""Imported files and their chunks."""
