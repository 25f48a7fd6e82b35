"""What a released format must still give. Running this module on an empty folder adds the current format.

The notes made there keep their path, so give a neutral one: python -m tests.support.formats /home/me
"""

import json
import shutil
import sys
from datetime import UTC, datetime, timedelta
from pathlib import Path

from aria_cli import Aria
from aria_cli.plain import plain
from aria_cli.store.migrating import current_version

FOLDER = Path(__file__).parents[1] / "durability" / "formats"
LAST_DAY = datetime(2026, 3, 4, 10, tzinfo=UTC)
LOG = [
    {"id": "1", "conversation": "kiln", "role": "user", "content": "I play the oboe. How hot is cone 6?"},
    {"id": "2", "conversation": "kiln", "role": "assistant", "content": "About 1,220 °C."},
    {"id": "3", "conversation": "kiln", "role": "user", "content": "The locker code is quokka. Thanks."},
]


def seen(aria):
    """All that a user can read back."""
    claims = aria.claims(status="all")
    return plain(
        {
            "claims": claims,
            "history": [aria.claim_history(claim.id) for claim in claims],
            "proposals": aria.proposals(),
            "conversations": aria.conversations(),
            "messages": [aria.messages(conversation.id) for conversation in aria.conversations()],
            "documents": [aria.document(document.id) for document in aria.documents()],
            "feeds": aria.feeds(),
            "rollups": aria.rollups(),
            "journal": aria.journal(),
            "why": [hit.id for hit in aria.why().sources],
        }
    )


def log_bytes():
    return "\n".join(json.dumps(record | {"time": "2026-01-05T10:00:00Z"}) for record in LOG).encode()


def make(folder):
    now = [LAST_DAY - timedelta(days=30)]
    (folder / "notes").mkdir(parents=True)
    (folder / "notes" / "lease.md").write_text("---\ntags: [home]\n---\n# Pets\n\nSmall pets are allowed.\n")
    name = FOLDER / str(current_version())
    with Aria.open(folder / "aria", clock=lambda: now[0]) as aria:
        aria.remember("I live in Berlin")
        aria.remember("我每周六去游泳馆锻炼")
        aria.remember("The kiln repo uses Python 3.13", scope="project:kiln")
        aria.pause(aria.remember("My goal is to run a half marathon").id)
        aria.import_path(folder / "notes", collection="home", pin=True)
        aria.import_bytes(log_bytes(), "log.jsonl")
        aria.add_feed("https://example.org/feed.xml", authors=["Ola Berg"])
        aria.forget("quokka")
        now[0] += timedelta(days=10)
        aria.remember("I moved to Lisbon")
        aria.remember("I'm in Rome until Friday")
        aria.ask("Remember that I take lithium daily")
        aria.suspend(aria.claims()[-1].id)
        aria.ask("What is 17% of 2,340?")
        aria.keep(aria.journal()[0].id)
        now[0] = LAST_DAY
        aria.dream(monthly=True)
        aria.ask("Where do I live?")
        aria.backup(name.with_suffix(".db"))
        aria.export(name.with_suffix(".jsonl"))
        name.with_suffix(".json").write_text(json.dumps(seen(aria), indent=1) + "\n")
    shutil.rmtree(folder / "aria")
    shutil.rmtree(folder / "notes")


if __name__ == "__main__":
    make(Path(sys.argv[1]))
