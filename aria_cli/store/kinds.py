"""The kinds of item that can be recalled."""

INDEXED_KINDS = ("claim", "message", "chunk", "rollup", "guide")
INDEXED = f"kind IN {INDEXED_KINDS}"
