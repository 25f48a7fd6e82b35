"""A worked-out answer, with what it rests on."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from aria_cli.answering.worked.query import Query
from aria_cli.answering.worked.reports import Report
from aria_cli.answering.worked.wording import reply


@dataclass(frozen=True, slots=True)
class Result:
    lead: str  # the first line
    evidence: Sequence[Report] = ()
    apart: dict[str, Sequence[Report]] = field(default_factory=dict)  # by the name of their heading
    answered: bool = True
    remark: str = ""


def declined(query: Query, reason: str, evidence: Sequence[Report] = (), **values: object) -> Result:
    return Result(reply(reason, query.language, **values), evidence, answered=False)


def as_a_guess(query: Query, result: Result) -> Result:
    return replace(result, lead=reply("unclear", query.language, result.lead), answered=False)
