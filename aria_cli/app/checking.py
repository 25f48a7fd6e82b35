"""Counts and health."""

from typing import TYPE_CHECKING

from aria_cli.app.base import Base

if TYPE_CHECKING:
    from aria_cli.maintenance.doctor import Diagnosis, Health
    from aria_cli.maintenance.stats import Stats


class Checking(Base):
    def stats(self) -> "Stats":
        """Counts, size, and the most and least used claims."""
        from aria_cli.maintenance import stats

        return stats.count(self._store)

    def doctor(self) -> "Health":
        """Check the file, the indexes, the models and the last dream."""
        from aria_cli.maintenance import doctor

        return doctor.examine(self._store)

    def check_embedder(self) -> "Diagnosis":
        """What `doctor` finds about the embedder and the vectors, without its other checks."""
        from aria_cli.maintenance import doctor

        return doctor.embedder(self._store)

    def outdates_vectors(self, key: str, value: str | None) -> bool:
        """Whether this change of a setting (None is its default) would call for `reindex`."""
        from aria_cli.config import file
        from aria_cli.models.embedding.embedder import choose

        made = self._store.vectors.status().fingerprint
        wanted = choose(file.changed(self._store.home.config, key, value)[1].embedding)
        return made is not None and wanted not in (made.choice, choose(self._store.settings.embedding))
