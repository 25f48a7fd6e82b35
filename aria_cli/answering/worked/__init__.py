"""Answers that are worked out: the judge picks the statements, and rules count, add and compare them."""
