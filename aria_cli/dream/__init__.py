"""Dreaming: rollups, proposals, the newest documents and retention. `run` is the whole pass."""
