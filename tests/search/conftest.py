import itertools
import json

import pytest

from aria_cli import Listener


@pytest.fixture
def said(aria, tmp_path):
    """Imports one conversation held on a day. A turn is the user's text, or (role or speaker, text)."""
    numbers = itertools.count()

    def hold(day, *turns):
        number = next(numbers)
        records = []
        for at, turn in enumerate(turns):
            who, text = ("user", turn) if isinstance(turn, str) else turn
            speaker = {"role": who} if who in ("user", "assistant") else {"role": "user", "name": who}
            time = f"{day}T09:{at:02}:00Z"
            records.append(
                {"id": f"{number}:{at}", "conversation": str(number), "content": text, "time": time} | speaker
            )
        log = tmp_path / f"log{number}.jsonl"
        log.write_text("".join(json.dumps(record) + "\n" for record in records))
        aria.import_path(log)

    return hold


class Notices(Listener):
    def __init__(self):
        self.heard = []

    def notice(self, text):
        self.heard.append(text)


@pytest.fixture
def notices():
    return Notices()
