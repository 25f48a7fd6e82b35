"""Answers that are worked out: the value on the first line, then the dated statements that it rests on."""

from collections.abc import Sequence
from dataclasses import replace

from aria_cli.answering.worked import query, solving
from aria_cli.answering.worked.reports import READ_CHARS, Report
from aria_cli.answering.worked.wording import LANGUAGES, reply
from aria_cli.assistant.replies import say
from aria_cli.assistant.routes import period
from aria_cli.assistant.routes.searching import LISTED, own_keys
from aria_cli.assistant.situation import Evidence, Situation
from aria_cli.claims.claim import JOINT
from aria_cli.language.guessing import table_language
from aria_cli.language.lines import one_line
from aria_cli.models.judge.labels import ABOUT_LIFE
from aria_cli.search.filters import Filters
from aria_cli.search.hit import Hit
from aria_cli.search.hits import describe
from aria_cli.understanding.judging import judge_of
from aria_cli.understanding.reader import read

ROUTE = "personal"
_APART = 5  # the most lines under each further heading


def find(situation: Situation) -> Evidence | None:
    """None unless the question is of something to work out, and the user has told of it."""
    store, reading = situation.store, situation.reading
    question, operation = reading.question, reading.operation
    if reading.kind not in ABOUT_LIFE or (language := table_language(question)) not in LANGUAGES:
        return None
    if reading.questions[-1].carried and operation == "value":  # "and in April?" asks what was asked before
        operation = read(store, question.replace(JOINT, " ")).operation
    if operation == "changes":
        return period.changes(situation)
    if operation == "value" or (judge := judge_of(store)) is None:
        return None
    filters = Filters(
        project=situation.project, conversation=situation.conversation, exclude_keys=own_keys(situation)
    )
    result = solving.solve(store, judge, query.parse(question, operation, language, store.today()), filters)
    if result is None:
        return None
    blocks = [result.lead, result.remark, _lines(situation, result.evidence, LISTED)]
    shown = list(result.evidence)
    for heading, reports in result.apart.items():
        if reports:
            blocks.append(f"{reply(heading, language)}\n{_lines(situation, reports, _APART)}")
            shown += reports[-_APART:]
    answer = "\n\n".join(filter(None, blocks))
    hits = _hits(situation, shown)
    return Evidence(ROUTE, hits, answer=answer, quoted=hits, declines=not result.answered)


def _lines(situation: Situation, reports: Sequence[Report], most: int) -> str:
    lines = [f"- {one.day}: {one_line(one.whole, READ_CHARS)}" for one in reports[-most:]]
    if len(reports) > most:
        count, command = f"{len(reports) - most:,}", "aria memories list --type event"
        lines.append("- " + say("more", situation.text, count=count, command=command))
    return "\n".join(lines)


def _hits(situation: Situation, reports: Sequence[Report]) -> list[Hit]:
    """One for each claim or message, with the words of it that were used."""
    by_key: dict[int, list[Report]] = {}
    for report in reports:
        by_key.setdefault(report.item.key, []).append(report)
    shown = [
        told[0].item._replace(text=" ".join(dict.fromkeys(one.text for one in told)))
        for told in by_key.values()
    ]
    claims = {one.item.key: one.claim for one in reports if one.claim and one.item.kind == "claim"}
    signals = {one.item.key: {"belongs": round(one.chance, 2)} for one in reports}
    hits = describe(situation.store, shown, claims, signals)
    return [replace(hit, day=hit.day or told[0].day) for hit, told in zip(hits, by_key.values(), strict=True)]
