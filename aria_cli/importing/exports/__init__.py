"""Reads what `aria export` wrote back into a store."""
