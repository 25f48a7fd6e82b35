"""What the user has said about themselves, and whether it is still in effect."""
