"""The store: the open file together with its vectors."""

from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeVar, cast

from aria_cli.store.database import Database

if TYPE_CHECKING:
    from aria_cli.store.vectors import Vectors

_Attached = TypeVar("_Attached")


class Store(Database):
    """What every package's functions take first."""

    @cached_property
    def vectors(self) -> "Vectors":
        """The vector half of the search index. Loads no model until one is needed."""
        from aria_cli.store.vectors import Vectors

        return Vectors(self)

    def attached(self, make: Callable[["Store"], _Attached]) -> _Attached:
        """`make(store)`, made once: state that a higher package keeps for as long as the file is open."""
        if make not in self._attached:
            self._attached[make] = make(self)
        return cast(_Attached, self._attached[make])

    @cached_property
    def _attached(self) -> dict[object, Any]:
        return {}
