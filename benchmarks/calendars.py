"""`aria agenda` with 300 imported series that began decades ago, against the same series begun this year."""

import sys
from datetime import UTC, datetime

from harness import ARIA, alternating, finish, process, ratio, scratch

from aria_cli import Aria

SERIES = int(sys.argv[1]) if len(sys.argv) > 1 else 300
# Each rule with the year in which its old series began. 1604 is Apple's for a birthday with no year.
RULES = {"YEARLY": 1604, "DAILY": 1995, "WEEKLY;BYDAY=TU": 1980, "MONTHLY;BYDAY=1MO": 1990}


def calendar(this_year):
    events = []
    for number in range(SERIES):
        rule, year = list(RULES.items())[number % len(RULES)]
        start = f"{this_year or year}0101T{number % 24:02}0000"
        events.append(
            f"BEGIN:VEVENT\nUID:{number}\nSUMMARY:Series {number}\n"
            f"DTSTART;TZID=Europe/Berlin:{start}\nRRULE:FREQ={rule}\nEND:VEVENT\n"
        )
    return f"BEGIN:VCALENDAR\n{''.join(events)}END:VCALENDAR\n".encode()


with scratch() as folder:
    agendas = []
    for name, this_year in ("old", None), ("new", datetime.now(UTC).year):
        with Aria.open(folder / name) as aria:
            assert aria.import_bytes(calendar(this_year), "series.ics").added == SERIES
        agendas.append(process("env", f"ARIA_HOME={folder / name}", *ARIA, "agenda"))
    ratio("agenda with old series", *alternating(*agendas, rounds=7), 1.5)
finish()
