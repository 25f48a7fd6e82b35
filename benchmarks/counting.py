"""What a count with 200 members among 10,000 messages costs, against a plain question."""

import json
import random
import subprocess
from datetime import UTC, datetime, timedelta

from harness import (
    ARIA,
    alternating,
    bound,
    finish,
    messages,
    peak_megabytes,
    process,
    ratio,
    scratch,
    write_log,
)

from aria_cli import Aria

MESSAGES, MEMBERS = 10_000, 200
COUNT = (*ARIA, "ask", "how many times did I go swimming?")
WORDINGS = (
    "I swam {} lengths at the pool today.",
    "Went swimming this morning, {} lengths.",
    "Had a good swim today and managed {} lengths.",
    "Swam for {} minutes after work today.",
)


def swims():
    """Each on a day of its own, and no two in the same words."""
    dice, now = random.Random(0), datetime.now(UTC).replace(microsecond=0)
    wordings = dice.sample([one.format(number) for one in WORDINGS for number in range(20, 90)], MEMBERS)
    return [
        {
            "conversation": f"swim{at}",
            "role": "user",
            "content": text,
            "time": str(now - timedelta(days=at + 1)),
        }
        for at, text in enumerate(wordings)
    ]


with scratch() as folder:
    with Aria.open() as aria:
        aria.import_path(write_log(folder / "log.jsonl", [*messages(MESSAGES - MEMBERS), *swims()]))
        aria.remember("i work at Kestrow as an analyst")
    lead = json.loads(subprocess.check_output([*COUNT, "--json"]))["answer"].split()[0]
    bound("members missed or added", abs(int(lead) - MEMBERS) if lead.isdigit() else MEMBERS, 10, "")
    plain_s, count_s = alternating(process(*ARIA, "ask", "where do i work"), process(*COUNT), rounds=5)
    ratio(f"a count of {MEMBERS} among {MESSAGES:,} messages, against a plain ask", count_s, plain_s, 4)
    bound("its memory", peak_megabytes(*COUNT), 500, "MB")
finish()
