"""One turn of a conversation. Start at `chat.py`, which takes a message through these in order:

- `deciding/`: gives it a route.
- `requests.py`: remembers or forgets if it asks for that, and else learns from it.
- `answering.py`: has `routes/` look for evidence, then answers with that (`quoting.py`), or has a chat model
  write the answer (`prompting/`, `tools/`).
- `recording.py`: logs the reply and how it came about, which `why.py` explains.

They share a `Situation`, and the caller gets a `Turn`. `agent.py` works through a goal with the same tools.
"""
