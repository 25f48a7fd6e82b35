"""Decides what a message asks for: `commands` by rule, and `routing` for all the rest."""
