"""aria: a personal assistant that really remembers. `__all__` is the public Python API."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from aria_cli.app import Aria
    from aria_cli.claims.claim import Claim
    from aria_cli.errors import AriaError, UsageError
    from aria_cli.listener import Listener
    from aria_cli.recall.hit import Hit

__all__ = ["Aria", "AriaError", "Claim", "Hit", "Listener", "UsageError"]

# Loaded on first use, so that `aria --help` does not pay for the library.
_MODULES = {
    "Aria": "app",
    "AriaError": "errors",
    "Claim": "claims.claim",
    "Hit": "recall.hit",
    "Listener": "listener",
    "UsageError": "errors",
}


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)
