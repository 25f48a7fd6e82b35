"""A small model of what a statement says, good enough to tell a repeat from a change from something new."""
