"""Gets the judge for a store."""

from typing import TYPE_CHECKING

from aria_cli.store.database import Database
from aria_cli.store.model_loading import Loader
from aria_cli.store.store import Store

if TYPE_CHECKING:
    from aria_cli.models.judge.judge import Judge


class JudgeLoader(Loader["Judge"]):
    role = "judge"
    meanwhile = "For now aria learns nothing in passing, replaces nothing, and shows what is related."

    def __init__(self, store: Database) -> None:
        super().__init__(store, "judge")

    def _load(self) -> "Judge":
        from aria_cli.models.judge import loading

        if not self._store.settings.judge.enabled:
            raise loading.JudgeError(
                "The judge is switched off.", "To catch up: aria config set judge.enabled true"
            )
        return loading.load(self._store.listener)

    def _needs_network(self) -> bool:
        from aria_cli.models.judge import loading

        return not loading.is_at_hand()


def judge_loader(store: Store) -> JudgeLoader:
    return store.attached(JudgeLoader)


def judge_of(store: Store) -> "Judge | None":
    """The judge, or None while it cannot be had."""
    return judge_loader(store).model()
