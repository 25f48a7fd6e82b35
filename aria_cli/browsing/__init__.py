"""The whole store as a tree that can be walked a small level at a time."""
