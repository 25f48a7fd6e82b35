"""Readers for files. Each turns one format into `Content`."""
