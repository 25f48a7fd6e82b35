"""Holds a chat model's answer about the user or their files to its sources."""
