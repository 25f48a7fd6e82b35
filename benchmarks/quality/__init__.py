"""Scores aria on suites of labelled cases, through its public API and with default settings.

A suite is a JSON object in a `.json` or `.json.gz` file. Its `task` names the function that scores it, and
that function's docstring gives the rest of the format:

- `messages`, `documents` and `claims` are in `recalling.py`
- `extraction`, `updates` and `validity` are in `learning.py`
- `levels` is in `privacy.py`, and `replies` in `checking.py`
- a life has `steps` and no `task`, and is in `lives.py`

Days and times are in ISO 8601, and the user lives in UTC.
"""
