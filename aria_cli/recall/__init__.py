"""From a question to ranked hits (`search.py`), and to the statements that answer it (`answers.py`)."""
