"""A year of history is imported and dreamt twice. The second dream must write nothing and cost little."""

from contextlib import closing

import apsw
from harness import bound, finish, messages, ratio, scratch, seconds, write_log

from aria_cli import Aria

MESSAGES = 10_000
MINUTES_IN_A_YEAR = 365 * 24 * 60


def main():
    with scratch() as folder, Aria.open() as aria, closing(apsw.Connection(str(aria.path))) as watcher:
        year = messages(MESSAGES, minutes_apart=MINUTES_IN_A_YEAR / MESSAGES)
        aria.import_path(write_log(folder / "year.jsonl", year))
        first_s = seconds(lambda: aria.dream(monthly=True))
        assert len(aria.rollups()) >= 52 + 11
        version = watcher.pragma("data_version")  # changes when another connection commits
        second_s = seconds(lambda: aria.dream(monthly=True))
        ratio(
            f"second dream over a year of {MESSAGES:,} messages, against the first", second_s, first_s, 0.05
        )
        bound("what it wrote", watcher.pragma("data_version") - version, 0, "commits")


main()
finish()
