"""The one retriever: from a text to ranked hits. It loads no judge."""
