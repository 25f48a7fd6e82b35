"""Embedding back ends. Importing this package loads neither numpy nor a model."""
