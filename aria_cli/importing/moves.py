"""Recognises a new file as one that was imported under another path."""

import os
from collections import Counter
from collections.abc import Container, Mapping
from functools import cached_property

from aria_cli.documents import bundled, forgotten, storing
from aria_cli.documents.bundled import Held
from aria_cli.documents.roots import Tracked, origin_of
from aria_cli.documents.storing import Draft
from aria_cli.store.store import Store

_MIN_SHARED_SENTENCES = 3


class Moves:
    """Finds the path that a file had before. Each is given out once."""

    def __init__(self, store: Store, tracked: Mapping[str, Tracked], deleted: Container[str]) -> None:
        self._store = store
        self._paths = {file.document: path for path, file in tracked.items() if file.document}
        self._deleted = deleted
        self._without_document = [path for path, file in tracked.items() if not file.document]

    def same_bytes(self, digest: str) -> str | None:
        """An identical file that is no longer where it was, even outside the folders being looked at."""
        for key in storing.with_digest(self._store, digest):
            path = self._paths.get(key)
            if path and (path in self._deleted or not os.path.lexists(path)):
                return self._paths.pop(key)
        return None

    def edited(self, draft: Draft) -> str | None:
        """A deleted file that had most of the draft's sentences."""
        sentences = forgotten.wordings(draft.parts) if self._holders else set()
        shared = Counter(self._holders.get(sentence) for sentence in sentences)
        for key, count in shared.most_common(2):
            if key in self._paths and count >= max(_MIN_SHARED_SENTENCES, len(sentences) / 2):
                return self._paths.pop(key)
        return None

    def orphans(self) -> dict[str, Held]:
        """The members of the mailboxes, calendars and other bundles that are no longer where they were."""
        gone = (path for path in self._without_document if path in self._deleted or not os.path.lexists(path))
        return {
            name: held
            for path in gone
            for name, held in bundled.members(self._store, origin_of(path)).items()
        }

    @cached_property
    def _holders(self) -> dict[str, int]:
        keys = [key for key, path in self._paths.items() if path in self._deleted]
        return {sentence: key for key in keys for sentence in forgotten.held_wordings(self._store, key)}
