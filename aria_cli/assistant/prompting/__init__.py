"""The chat model's side of a turn: whether one is needed, how it is reached, and what it is shown."""
