"""From the user's words to claims and proposals."""
