"""Dreaming: rollups, proposals, the shelf and digest, retention and upkeep. `run` is the whole pass."""
