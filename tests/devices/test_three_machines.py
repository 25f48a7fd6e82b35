"""Three machines live at random, over a sync tool that gets all wrong, and are killed in mid-exchange."""

import os
import random
import subprocess
import sys
from contextlib import suppress
from datetime import timedelta
from functools import partial
from itertools import count

import pytest

from aria_cli import NotFoundError
from aria_cli.devices import state
from aria_cli.devices.folder import Folder

STEPS = 70


class Killed(BaseException):
    """Nothing catches it, so whatever was under way stops where it is."""


def is_for_ids(word):
    """A third of the claims are forgotten by id, which would rightly leave a mention of their word."""
    return int(word[2:-1]) % 3 == 0


class Life:
    """Each statement has a word of its own, which tells at the end what must be there and what must not."""

    def __init__(self, group, seed, monkeypatch):
        self.group, self.dice, self._monkeypatch = group, random.Random(seed), monkeypatch
        self._numbers = count(100)
        self.said, self.forgotten, self.done, self.suspended = set(), set(), set(), set()
        self.earlier = {}  # for the word of a correction, those of the versions that it replaced
        self._ever_written = {}

    def step(self):
        acts = {
            self.remember: 4, self.chat: 3, self.add_task: 3, self.correct: 3, self.complete: 2,
            self.snooze: 1, self.suspend: 2, self.reactivate: 1, self.import_note: 2, self.forget: 3,
            self.mention: 6, self.exchange: 6, self.carry: 10, self.kill: 3,
        }  # fmt: skip
        self.dice.choices(list(acts), list(acts.values()))[0](self.dice.choice(self.group))

    def word(self):
        self.said.add(word := f"zq{next(self._numbers)}x")
        return word

    def pick(self, machine, *statuses, tasks=False):
        claims = [
            claim
            for claim in machine.claims(status="all")
            if claim.status in statuses and (claim.schedule or not tasks)
        ]
        claim = self.dice.choice(claims) if claims else None
        return claim, claim and next(word for word in self.said if word in claim.text)

    def remember(self, machine):
        machine.remember(f"The hive is called {self.word()}")

    def chat(self, machine):
        with suppress(NotFoundError):  # there is no conversation to continue
            chat = machine.chat(resume=self.dice.random() < 0.4)
            chat.send(f"The hen is called {self.word()}. The goat is called {self.word()}.")

    def mention(self, machine):
        """Use a word in a text that no tombstone of another machine can name."""
        _, word = self.pick(machine, "active")
        if word and not is_for_ids(word):
            machine.ask(f"Is {word} a good name?")

    def add_task(self, machine):
        machine.add_tasks(f"paint {self.word()} {self.dice.choice(['', 'on 20 March', 'every friday'])}")

    def correct(self, machine):
        claim, old = self.pick(machine, "active")
        if claim:
            new = self.word()
            machine.correct(claim.id, claim.text.replace(old, new))
            self.earlier[new] = {old, *self.earlier.get(old, ())}

    def complete(self, machine):
        claim, word = self.pick(machine, "active", tasks=True)
        if claim:
            machine.done(claim.id)
            self.done |= set() if claim.schedule.repeats else {word}

    def snooze(self, machine):
        claim, _ = self.pick(machine, "active", tasks=True)
        if claim:
            machine.snooze(claim.id, f"{self.dice.randint(10, 28)} March")

    def suspend(self, machine):
        claim, word = self.pick(machine, "active", "completed", "replaced")
        if claim:
            machine.suspend(claim.id)
            self.suspended.add(word)

    def reactivate(self, machine):
        claim, word = self.pick(machine, "suspended")
        if claim:
            machine.reactivate(claim.id)
            self.suspended.add(f"not {word}")

    def import_note(self, machine):
        text = (
            f"# Plan\n\nSow the bed {self.word()} in May. Weed the path {self.word()} in June. Rest in July."
        )
        machine.import_bytes(text.encode(), f"{next(self._numbers)}.md")

    def forget(self, machine):
        of_a_claim = self.dice.random() < 0.7
        claim, word = self.pick(machine, *(["active", "suspended", "completed"] if of_a_claim else []))
        if claim and is_for_ids(word):
            machine.forget(claim.id)
        elif not (self.said and machine.forget(word := word or self.dice.choice(sorted(self.said)))):
            return
        self.forgotten.add(word)

    def exchange(self, machine):
        machine.exchange() if self.dice.random() < 0.5 else machine.reopen()

    def carry(self, machine):
        """Bring some of the files that were ever written: late, doubled, cut short or long deleted."""
        for one in self.group:
            self._ever_written |= {file.name: file.read_bytes() for file in one.own_files()}
        current = {file.name for one in self.group for file in one.own_files()}
        for name, data in self._ever_written.items():
            if name in {file.name for file in machine.own_files()}:
                continue
            if self.dice.random() < (0.7 if name in current else 0.15):
                fate = self.dice.random()
                target = name.replace(".aria", " (conflicted copy).aria") if fate < 0.1 else name
                (machine.folder / target).write_bytes(data[: len(data) // 2] if fate > 0.85 else data)

    def kill(self, machine):
        """Stop an exchange at one of its statements, or just after it has written or deleted a file."""
        left = self.dice.randint(1, self.dice.choice([30, 200, 800]))

        def tick(weight=1):
            nonlocal left
            if left > 0 >= (left := left - weight):
                raise Killed

        def then_tick(act):
            return lambda *arguments: (act(*arguments), tick(left if self.dice.random() < 0.4 else 1))

        with self._monkeypatch.context() as patched, suppress(Killed):
            run = machine._store.run
            patched.setattr(machine._store, "run", lambda *arguments: tick() or run(*arguments))
            patched.setattr(Folder, "write", then_tick(Folder.write))
            patched.setattr(Folder, "delete", then_tick(Folder.delete))
            machine.exchange()
        machine.aria._is_open = False
        machine.reopen()


@pytest.mark.parametrize("seed", range(6))
def test_all_end_the_same_with_nothing_forgotten_and_nothing_else_missing(machine, monkeypatch, clock, seed):
    ids = random.Random(seed)
    monkeypatch.setattr(state, "new_id", lambda: ids.randbytes(6).hex())
    group = [machine(name) for name in ("laptop", "desktop", "server")]
    group[0].settle_with(*group[1:])
    life = Life(group, seed, monkeypatch)
    for one in group:
        one.skew = life.dice.choice([timedelta(), timedelta(hours=-9), timedelta(hours=7)])
    for _ in range(STEPS):
        clock.advance(minutes=1)
        life.step()
    group[0].settle_with(*group[1:])
    for one in group:
        one.skew = timedelta()

    first, *others = (one.memory() for one in group)
    assert others == [first, first]
    for one in group:
        assert not one.holds(*life.forgotten)
        assert not any(device.owes_forget for device in one.devices())
        assert one._store.damage() == []

    may_go = life.forgotten.union(*(life.earlier.get(word, ()) for word in life.forgotten))
    texts = [claim[0] for claim in first["claims"].elements()]
    texts += [chunk for _, chunks in first["documents"].elements() for chunk in chunks]
    assert {word: sum(word in text for text in texts) for word in life.said - may_go} == dict.fromkeys(
        life.said - may_go, 1
    )
    for text, status in group[0].statuses().items():
        [word] = [word for word in life.said if word in text]
        if f"not {word}" not in life.suspended:
            assert (status == "suspended") == (word in life.suspended), text
        if status in ("active", "completed"):
            assert (status == "completed") == (word in life.done), text


def test_a_process_that_is_killed_while_it_takes_in_a_forget_is_finished_by_the_next(pair, command):
    laptop, desktop = pair
    laptop.ask("My locker code is quokka. My bike is blue.")
    laptop.settle_with(desktop)
    laptop.forget("quokka")
    laptop.remember("I keep bees")
    laptop.carry_to(desktop)
    desktop.close()
    sync = partial(subprocess.run, env=os.environ | {"ARIA_HOME": str(desktop.home)}, capture_output=True)

    for ticks in count(150, 150):  # each gets a little further
        killed = sync([sys.executable, "-m", "tests.support.killed", str(ticks), "sync"])
        if killed.returncode != -9:
            break
    assert killed.returncode == 0 and ticks > 300
    desktop.reopen()
    laptop.settle_with(desktop)
    assert set(desktop.statuses()) == {"My bike is blue.", "I keep bees"}
    assert desktop.memory() == laptop.memory() and not desktop.holds("quokka")
    assert len(laptop.devices()) == 2
