"""Fetches feeds and stores their items as documents."""
