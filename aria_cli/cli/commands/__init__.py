"""One module per command. Each exposes a typer `app` and imports nothing slow."""
