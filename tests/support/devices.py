"""Machines that each have a home and their own copy of the shared folder, and a sync tool between them."""

import gzip
import shutil
from collections import Counter
from datetime import timedelta

from aria_cli import Aria, Listener
from aria_cli.devices import keys, sealing, state

PASSPHRASE = "four plain words will do"


class Machine(Listener):
    """Has the methods of its `Aria`. Its clock is the test's, off by `skew`, and moves with every reading."""

    def __init__(self, root, name, clock):
        self.name, self.home, self.folder = name, root / name / "home", root / name / "shared"
        self.skew, self.notices, self._clock = timedelta(), [], clock
        self.folder.mkdir(parents=True)
        self.aria = Aria.open(self.home, clock=self._now, listener=self)

    def __getattr__(self, name):
        return getattr(self.aria, name)

    def _now(self):
        self._clock.advance(milliseconds=3)
        return self._clock() + self.skew

    def notice(self, text):
        assert "This is a bug" not in text
        self.notices.append(text)

    def join(self):
        return self.join_devices(self.folder, PASSPHRASE, name=self.name)

    def reopen(self):
        self.aria.close()
        self.aria = Aria.open(self.home, clock=self._now, listener=self)

    @property
    def id_of_device(self):
        return state.load(self.aria._store).id

    def own_files(self):
        return sorted(
            self.folder.glob(f"{self.id_of_device}-*"), key=lambda file: int(file.name.split("-")[1])
        )

    def carry_to(self, *others):
        """Publish, and make the others' copies of this machine's files the same as these."""
        self.exchange()
        for other in others:
            for stale in other.folder.glob(f"{self.id_of_device}-*"):
                stale.unlink()
            for file in self.own_files():
                shutil.copy2(file, other.folder)

    def send_to(self, other):
        self.carry_to(other)
        return other.exchange()

    def settle_with(self, *others):
        """Exchange until nobody has anything more to say."""
        group = [self, *others]
        for _ in range(8):
            before = [one.own_files() for one in group]
            for one in group:
                one.carry_to(*(other for other in group if other is not one))
            for one in group:
                one.exchange()
            if before == [one.own_files() for one in group]:
                return
        raise AssertionError("the devices never fall quiet")

    def claim_id(self, words):
        [found] = [claim.id for claim in self.claims(status="all") if words in claim.text]
        return found

    def statuses(self):
        return {claim.text: claim.status for claim in self.claims(status="all")}

    def holds(self, *words):
        """Whether any is in any byte of the home, or in what any file of the folder decrypts to."""
        self.aria.close()  # reading the database's file would drop the locks on it
        contents = [file.read_bytes() for file in self.home.iterdir()]
        self.reopen()
        for file in self.folder.iterdir():
            contents += [
                file.read_bytes(),
                gzip.decompress(sealing.unseal(keys.load(self._store), file.read_bytes())),
            ]
        return any(word.encode() in content.lower() for content in contents for word in words)

    def memory(self):
        """All that the user can read back, without this machine's ids."""
        claims = self.claims(status="all")
        texts = {claim.id: claim.text for claim in claims}
        return {
            "claims": Counter(
                (
                    c.text,
                    c.status,
                    c.type,
                    c.importance,
                    c.time,
                    texts.get(c.replaced_by),
                    c.uses,
                    bool(c.source),
                )
                for c in claims
            ),
            "history": Counter(
                (
                    c.text,
                    tuple(e.event.partition(" by ")[0] for e in self.claim_history(c.id) if e.claim == c.id),
                )
                for c in claims
            ),
            "agenda": Counter((entry.title, entry.due) for entry in self.agenda(30) + self.todo(all=True)),
            "proposals": Counter((p.action, p.text, texts.get(p.other)) for p in self.proposals()),
            "conversations": Counter(
                tuple((m.role, m.text, m.hidden) for m in self.messages(one.id))
                for one in self.conversations()
            ),
            "documents": Counter(
                (one.title, tuple(chunk.text for chunk in self.document(one.id).contents))
                for one in self.documents()
            ),
        }
