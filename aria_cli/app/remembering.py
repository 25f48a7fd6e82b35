"""Claims and proposals."""

from aria_cli.app.base import Base
from aria_cli.claims.claim import Claim
from aria_cli.store import items


class Remembering(Base):
    def remember(self, text: str) -> Claim:
        """Store the user's words as a claim."""
        with self._store.write():
            item = items.add(self._store, "claim", text.strip())
        self._store.vectors.fill()
        return Claim(item.id, item.text)

    def claims(self) -> list[Claim]:
        """The claims in effect now."""
        return [
            Claim(item.id, item.text) for item in items.select(self._store, "kind = 'claim' AND NOT hidden")
        ]
