"""The tools that a turn or the agent may call, and the guards around them."""
