"""Random steps against a simple model of the rules."""

import tempfile
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, timedelta

import pytest
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from aria_cli import Aria, AriaError

HOMES = [f"I live in {city}" for city in ("Oslo", "Rome", "Ghent")]
ALLERGIES = [f"I am allergic to {food}" for food in ("kiwi", "soy")]


@pytest.fixture(autouse=True)
def verdicts(judge):
    judge.reads("allergic", "allergy")
    judge.bears("I live in", "I live in", "replaces")


@dataclass
class Modelled:
    text: str
    first: date | None = None
    last: date | None = None
    suspended: bool = False
    ended_by: dict = field(default_factory=dict)  # id of a successor, and the day it takes over

    def status(self, today):
        if self.suspended:
            return "suspended"
        if any(day <= today for day in self.ended_by.values()):
            return "replaced"
        if self.last and self.last < today:
            return "lapsed"
        return "future" if self.first and self.first > today else "active"


class Memory(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder = tempfile.TemporaryDirectory()
        self.now = datetime(2026, 3, 4, 10, tzinfo=UTC)
        self.aria = Aria.open(self.folder.name, clock=lambda: self.now)
        self.claims = {}
        self.corrections = 0

    def teardown(self):
        self.aria.close()
        self.folder.cleanup()

    @property
    def today(self):
        return self.now.date()

    def pick(self, number):
        return list(self.claims.items())[number % len(self.claims)]

    @rule(text=st.sampled_from(HOMES + ALLERGIES), span=st.sampled_from(["", "", "from", "until"]))
    def remember(self, text, span):
        soon = self.today + timedelta(days=3)
        new = Modelled(text, soon if span == "from" else None, soon if span == "until" else None)
        saved = self.aria.remember(text, valid_from=new.first, valid_until=new.last)
        start = new.first or self.today
        live = {i: c for i, c in self.claims.items() if c.status(self.today) not in ("replaced", "lapsed")}
        twins = [
            i
            for i, c in live.items()
            if (c.text, max(c.first or self.today, self.today), c.last) == (text, start, new.last)
            and not any(day <= start for day in c.ended_by.values())
        ]
        assert saved.known == bool(twins)
        if twins:
            assert saved.id in twins
            self.claims[saved.id].suspended = False
            return
        for old_id, old in live.items():
            rivals = text in HOMES and old.text in HOMES and old.text != text
            if rivals and not (new.last or old.last or old.suspended):
                if old.first and old.first > start:
                    new.ended_by[old_id] = old.first
                else:
                    old.ended_by[saved.id] = start
        self.claims[saved.id] = new

    @precondition(lambda self: self.claims)
    @rule(number=st.integers(0, 20))
    def correct(self, number):
        claim_id, old = self.pick(number)
        self.corrections += 1
        text = f"I collect item{self.corrections}"
        status = old.status(self.today)
        if status in ("replaced", "suspended"):
            with pytest.raises(AriaError, match="Cannot correct"):
                self.aria.correct(claim_id, text)
            return
        new = self.aria.correct(claim_id, text)
        old.ended_by[new.id] = self.today
        self.claims[new.id] = Modelled(text) if status == "lapsed" else Modelled(text, old.first, old.last)

    @precondition(lambda self: self.claims)
    @rule(number=st.integers(0, 20))
    def suspend_or_reactivate(self, number):
        claim_id, claim = self.pick(number)
        (self.aria.reactivate if claim.suspended else self.aria.suspend)(claim_id)
        claim.suspended = not claim.suspended

    @precondition(lambda self: self.claims)
    @rule(number=st.integers(0, 20))
    def forget(self, number):
        going = [self.pick(number)[0]]
        self.aria.forget(self.aria.plan_forget(going[0]))
        for gone in going:  # with its earlier versions, and whatever says the same word for word
            tied = (
                i
                for i, c in self.claims.items()
                if c.ended_by.get(gone, date.max) <= self.today or c.text == self.claims[gone].text
            )
            going += [i for i in tied if i not in going]
        self.claims = {i: claim for i, claim in self.claims.items() if i not in going}

    @rule(days=st.integers(1, 4))
    def wait(self, days):
        self.now += timedelta(days=days)

    @invariant()
    def every_status_agrees(self):
        found = {claim.id: (claim.text, claim.status) for claim in self.aria.claims(status="all")}
        assert found == {i: (claim.text, claim.status(self.today)) for i, claim in self.claims.items()}
        assert [c.id for c in self.aria.claims()] == [
            i for i, (_, status) in found.items() if status == "active"
        ]


TestMemory = Memory.TestCase
TestMemory.settings = settings(max_examples=25, stateful_step_count=25, phases=[Phase.generate])
