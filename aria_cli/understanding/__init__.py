"""The reading of a message, and the decisions that ask the judge."""
