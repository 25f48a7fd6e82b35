"""What to call an entry that arose inside a longer remark."""

import re
from datetime import date
from functools import lru_cache

from aria_cli.language.date_patterns import cue
from aria_cli.language.dates import lower
from aria_cli.language.sentences import sentence_spans
from aria_cli.language.times import find_timing, other_words
from aria_cli.language.tokens import terms

_ANY_DAY = date(2000, 1, 1)
_BREAK = re.compile(r"(?<=[^\d\s])[,;] |(?<=\d)[,;] (?!\d)| [-–—…] |[，；]")


def subject_in(words: str) -> str:
    """The words that tell one entry from another, less those such as "booked". Empty if there are none."""
    words = lower(words)
    while found := cue("booking_word", words):
        words = words[: found.start()] + words[found.end() :]
    return words if terms(words) else ""


def has_subject(text: str) -> bool:
    """Whether the words say what is to happen, and not only when."""
    return bool(subject_in(other_words(text, find_timing(text, _ANY_DAY))))


@lru_cache(maxsize=1024)
def shortened(text: str, *, is_task: bool) -> str:
    """Of a task, the words from "need to" on. Of an appointment, the clauses that say what and when."""
    if is_task:
        lead = cue("task_lead", lower(text))
        stop = next((stop for _, stop in sentence_spans(text) if lead and stop > lead.end()), None)
        return text[lead.end() : stop].strip(" .") if lead and has_subject(text[lead.end() : stop]) else text
    timing, clauses = find_timing(text, _ANY_DAY), _clauses(text)
    coming = [period[:2] for period in timing.periods if period.first > _ANY_DAY]
    exact = [clock.span for clock in timing.times if not clock.vague]
    when = (exact or coming or timing.spans)[:1]
    if not when:
        return text
    first = last = max(at for at, (start, _) in enumerate(clauses) if at == 0 or start <= when[0][0])
    while first and not has_subject(text[clauses[first][0] : clauses[last][1]]):
        first -= 1
    while last + 1 < len(clauses) and not (
        has_subject(text[clauses[first][0] : clauses[last][1]])
        and has_subject(text[slice(*clauses[last + 1])])
    ):
        last += 1
    return text[clauses[first][0] : clauses[last][1]].strip(" .")


def _clauses(text: str) -> list[tuple[int, int]]:
    clauses = []
    for start, stop in sentence_spans(text):
        for gap in _BREAK.finditer(text, start, stop):
            clauses.append((start, gap.start()))
            start = gap.end()
        clauses.append((start, stop))
    return clauses
