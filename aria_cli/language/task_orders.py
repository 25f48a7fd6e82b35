"""Explicit orders to note a task or change an entry: "todo: a, b", "remind me to …", "skip the bins"."""

import re
from datetime import date
from typing import NamedTuple

from aria_cli.language import rules

# Not within brackets or a number.
_COMMA = r"(?:,(?!\d)|(?<!\d),|[，、])(?![^()]*\))"
_BULLET = r"^(?:[-*•]\s+(?:\[ ?\]\s*)?|\d{1,2}[.)]\s+(?=[^\W\d])|(?:and|und) )"
_LONGEST_ORDER_CHARS = 100
_ANY_DAY = date(2000, 1, 1)  # to ask whether words name a day, where it does not matter which


class Change(NamedTuple):
    verb: str  # skip, snooze or move
    what: str
    when: str  # of a skip, may be empty


def change_in(text: str, today: date) -> Change | None:
    """The change to an entry that the whole text orders."""
    text = text.strip().rstrip(".!")
    for verb in ("skip", "snooze", "move") if len(text) <= _LONGEST_ORDER_CHARS else ():
        if order := _match(verb, text):
            from aria_cli.language.times import only_a_time

            words = " ".join(filter(None, order.groups())).split()
            for at in range(1, len(words)):
                when = " ".join(words[at:])
                if length := _match("by", when):
                    when = when[length.end() :]
                if only_a_time(f"in {when}" if length else when, today):
                    is_shift = length and verb == "move"
                    return Change("snooze" if is_shift else verb, " ".join(words[:at]), when)
            if verb == "skip" and _match("skip_next", text):
                return Change(verb, " ".join(words), "")
    return None


def tasks_in(text: str) -> list[str]:
    """The text of each task that the words order to be noted. Empty if they are no such order.

    A list loses its heading, and a day in the heading goes to each task. Any other order stays whole.
    """
    text = text.strip()
    if heading := _match("heading", text):
        day = (heading.groupdict().get("day") or "").strip()
        if day and not _is_only_a_time(day):
            return []
        tasks = _items(text[heading.end() :])
        return [f"{day} … {task}" if day else task for task in tasks]
    if _match("question", text):
        return []
    if _match("order", text) or (_match("order_if_timed", text) and _names_a_time(text)):
        return [text]
    return []


def ticks_off(text: str) -> bool:
    """Whether it is an order to mark something as done."""
    return bool(_match("tick_off", text))


def without_order(text: str) -> str:
    """The task itself: "call Ana" of "remind me to call Ana"."""
    order = _match("order", text)
    return text[order.end() :].strip() if order else text


def _match(name: str, text: str) -> re.Match[str] | None:
    return rules.find("task_orders", name, text, at_start=True)


def _items(text: str) -> list[str]:
    """Lines part a list if it has several, else semicolons, else commas."""
    pieces = [text]
    for separator in (r"\n", "[;；]", _COMMA):
        if len(pieces) == 1:
            pieces = [piece.strip() for piece in re.split(separator, pieces[0]) if piece.strip()]
    items: list[str] = []
    for piece in pieces:
        if items and _is_only_a_time(piece):  # "ring the bank, friday at 3"
            items[-1] += f", {piece}"
        elif re.search(r"\w", piece):
            items.append(re.sub(_BULLET, "", piece))
    return items


def _names_a_time(text: str) -> bool:
    from aria_cli.language.times import find_timing

    return bool(find_timing(text, _ANY_DAY).spans)


def _is_only_a_time(text: str) -> bool:
    from aria_cli.language.times import only_a_time

    return only_a_time(text, _ANY_DAY) is not None
