"""How the user likes the tree drawn. It is kept in the store, as each run of the page has a new address."""

import json
from dataclasses import asdict, dataclass

from aria_cli.errors import UsageError
from aria_cli.store.store import Store

_META = "view_options"
_THEMES = ("system", "light", "dark")


@dataclass(frozen=True, slots=True)
class ViewOptions:
    spacing: float = 0.5
    clustering: float = 0.5
    attraction: float = 0.5
    theme: str = "system"


def load(store: Store) -> ViewOptions:
    return ViewOptions(**json.loads(store.get_meta(_META) or "{}"))


def save(store: Store, changes: dict[str, object]) -> ViewOptions:
    """Change some of the options, and keep the others."""
    for name, value in changes.items():
        is_share = isinstance(value, int | float) and 0 <= value <= 1
        if name not in asdict(ViewOptions()) or not (value in _THEMES if name == "theme" else is_share):
            raise UsageError(
                f"The option {name} cannot be {value!r}.",
                "Spacing, clustering and attraction go from 0 to 1; the theme is system, light or dark.",
            )
    with store.write():
        store.set_meta(_META, json.dumps(asdict(load(store)) | changes))
        return load(store)
