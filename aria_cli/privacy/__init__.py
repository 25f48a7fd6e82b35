"""What may go out to a chat model, another tool or the journal."""
