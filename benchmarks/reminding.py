"""`aria remind` with nothing due, against `aria --help`, on 5,000 claims of which 500 are on the agenda."""

from datetime import timedelta

from harness import ARIA, alternating, finish, messages, process, ratio, scratch

from aria_cli import Aria
from aria_cli.claims import writing
from aria_cli.claims.schedule import Schedule

with scratch(), Aria.open() as aria:
    store, now = aria._store, aria._store.now()
    with store.write():  # straight into the store, since learning 5,000 claims is not what is measured
        for number, message in enumerate(messages(5_000)):
            due = Schedule("task", now + timedelta(hours=number + 1)) if number % 10 == 0 else None
            draft = writing.Draft(
                message["content"], "fact", "medium", "explicit", "global", now, schedule=due
            )
            writing.add(store, draft)
    usual, remind, agenda = alternating(
        process(*ARIA, "--help"), process(*ARIA, "remind"), process(*ARIA, "agenda"), rounds=25
    )
    ratio("aria remind", remind, usual, 1.2)
    print(f"     (aria agenda takes {agenda:.3g} s)")
finish()
