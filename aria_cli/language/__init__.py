"""Tokens, dates and phrase tables for English, German and Chinese."""
