"""The store: the open file together with its vectors."""

from functools import cached_property
from typing import TYPE_CHECKING

from aria_cli.store.database import Database

if TYPE_CHECKING:
    from aria_cli.store.vectors import Vectors


class Store(Database):
    """What every package's functions take first."""

    @cached_property
    def vectors(self) -> "Vectors":
        """The vector half of the search index. Loads no model until one is needed."""
        from aria_cli.store.vectors import Vectors

        return Vectors(self)
