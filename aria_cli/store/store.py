"""The store: the open file together with its vectors and its judge."""

from functools import cached_property
from typing import TYPE_CHECKING

from aria_cli.store.database import Database

if TYPE_CHECKING:
    from aria_cli.store.model_loading import JudgeLoader
    from aria_cli.store.vectors import Vectors


class Store(Database):
    """What every package's functions take first."""

    @cached_property
    def vectors(self) -> "Vectors":
        """The vector half of the search index. Loads no model until one is needed."""
        from aria_cli.store.vectors import Vectors

        return Vectors(self)

    @cached_property
    def judge(self) -> "JudgeLoader":
        """`judge.model()` gives the judge, or None while it cannot be had."""
        from aria_cli.store.model_loading import JudgeLoader

        return JudgeLoader(self)
