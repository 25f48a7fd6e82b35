"""Typed settings, and the `config.toml` they come from."""
