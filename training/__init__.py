"""The examples and scripts that make and score every learned number in aria."""
