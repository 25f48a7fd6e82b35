"""The command line: parse, call `Aria`, render."""
