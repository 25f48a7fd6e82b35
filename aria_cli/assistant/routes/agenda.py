"""Questions about what is coming up and what is still to do, and the lines that open a chat."""

from datetime import datetime, timedelta

from aria_cli.agenda import listing
from aria_cli.agenda.entry import Entry
from aria_cli.assistant.replies import say
from aria_cli.assistant.routes.bullets import bulleted
from aria_cli.assistant.situation import Evidence, Situation
from aria_cli.claims import queries
from aria_cli.claims.claim import Claim
from aria_cli.language.date_patterns import cue
from aria_cli.language.dates import Period, find_periods, lower
from aria_cli.language.lines import one_line
from aria_cli.language.moments import Moment, day_of
from aria_cli.search.hits import hits_of
from aria_cli.store.ids import key_of
from aria_cli.store.store import Store

ROUTE = "personal"

_WEEK = timedelta(days=7)
_YEAR = timedelta(days=366)
_LISTED = 40
_LATER_SHOWN = 3
_OPENING_SHOWN = 5


def agenda(situation: Situation) -> Evidence:
    """What is on in the period that the question names, or else in the next seven days."""
    if cue("overdue", lower(situation.text)):
        return _overdue(situation)
    return _dated(situation, _periods(situation), undated_too=bool(cue("to_do", lower(situation.text))))


def todo(situation: Situation) -> Evidence:
    """The open tasks, or if the question names a period, what there is to do in it."""
    if cue("overdue", lower(situation.text)):
        return _overdue(situation)
    if periods := _periods(situation):
        return _dated(situation, periods, undated_too=True)
    tasks = listing.todo(situation.store, _claims(situation.store, situation.project, situation.conversation))
    return _listed(situation, "to_do" if tasks else "nothing_to_do", tasks, "aria todo")


def _overdue(situation: Situation) -> Evidence:
    tasks = listing.todo(situation.store, _claims(situation.store, situation.project, situation.conversation))
    overdue = [task for task in tasks if task.overdue]
    return _listed(situation, "to_do" if overdue else "no_overdue", overdue, "aria todo")


def opening(store: Store, project: str | None, conversation: str | None) -> list[str]:
    """A line each for what is overdue, what is on today, and what comes in the next days."""
    today = store.today()
    groups: dict[str, list[str]] = {"Overdue": [], "Today": [], "Coming up": []}
    entries = listing.between(store, _claims(store, project, conversation), today, today + _WEEK)
    firsts: dict[tuple[str, str], Entry] = {}  # of a repeat, one occurrence is enough
    for entry in entries:
        firsts.setdefault((entry.id, entry.text), entry)
    for entry in firsts.values():
        day = day_of(entry.due or today)
        name = "Overdue" if entry.overdue else "Today" if day <= today else "Coming up"
        when = [] if name == "Today" or day == today else [f"{day:%a %d %b}"]
        if isinstance(entry.due, datetime):
            when.append(f"{entry.due:%H:%M}")
        groups[name].append(one_line(entry.title, 80) + (f" ({' '.join(when)})" if when else ""))
    return [f"{name}: {_first_few(group)}" for name, group in groups.items() if group]


def _first_few(entries: list[str]) -> str:
    shown = entries[:_OPENING_SHOWN]
    if len(entries) > len(shown):
        shown.append(f"and {len(entries) - len(shown)} more")
    return "; ".join(shown)


def _claims(store: Store, project: str | None, conversation: str | None) -> list[Claim]:
    return [claim for claim in listing.scheduled(store) if queries.applies(claim, project, conversation)]


def _periods(situation: Situation) -> list[Period]:
    return find_periods(situation.text, situation.store.today(), prefer="future", terse=True)


def _dated(situation: Situation, periods: list[Period], *, undated_too: bool) -> Evidence:
    store, today = situation.store, situation.store.today()
    first = min((period.first for period in periods), default=today)
    last = max((period.last for period in periods), default=today + _WEEK)
    if periods and cue("deadline_before", lower(situation.text[: periods[0].start])):
        first = min(first, today)
    if last >= today:
        first = max(first, today)
    claims = _claims(store, situation.project, situation.conversation)
    entries = listing.between(store, claims, first, last)
    if undated_too and first == today:
        entries += [task for task in listing.todo(store, claims) if task.due is None]
    if not (entries or periods) and (later := listing.between(store, claims, last, last + _YEAR)):
        return _listed(situation, "only_later", later[:_LATER_SHOWN], "")
    command = f"aria agenda --days {max((last - today).days, 0)}"
    return _listed(situation, "upcoming" if entries else "no_upcoming", entries, command)


def _listed(situation: Situation, heading: str, entries: list[Entry], command: str) -> Evidence:
    shown = entries[:_LISTED]
    lines = [_line(entry, situation.text) for entry in shown]
    answer = bulleted(situation, say(heading, situation.text), lines, len(entries), command)
    keys = dict.fromkeys(key_of(entry.id) for entry in shown if not entry.id.startswith("doc_"))
    return Evidence(ROUTE, hits_of(situation.store, list(keys)), answer)


def _line(entry: Entry, question: str) -> str:
    text = one_line(entry.text, 300)
    if entry.due is None:
        return text
    when = _moment(entry.due, question)
    if isinstance(entry.until, datetime) and entry.until.date() == day_of(entry.due):
        when += f"–{entry.until:%H:%M}"
    elif entry.until:
        when += f" – {_moment(entry.until, question)}"
    return f"{when}, {say('overdue', question)}: {text}" if entry.overdue else f"{when}: {text}"


def _moment(moment: Moment, question: str) -> str:
    day = day_of(moment)
    words = f"{say('weekdays', question).split()[day.weekday()]} {day}"
    return f"{words} {moment:%H:%M}" if isinstance(moment, datetime) else words
