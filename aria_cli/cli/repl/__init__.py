"""`aria chat`: the loop, its slash commands, and the prompt."""
