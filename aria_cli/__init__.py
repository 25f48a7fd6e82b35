"""aria: a personal assistant that really remembers. `__all__` is the public Python API."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from aria_cli.app.public import *

__all__ = [
    "AgentReport",
    "Aria",
    "AriaError",
    "Backup",
    "Branch",
    "Budget",
    "Candidate",
    "Caveat",
    "Change",
    "Chat",
    "Chunk",
    "Claim",
    "ClaimEvent",
    "Conversation",
    "Device",
    "Diagnosis",
    "Digest",
    "Document",
    "DocumentText",
    "DreamReport",
    "Edited",
    "Entry",
    "Erasure",
    "ErasureEntry",
    "Exchange",
    "Explanation",
    "Exported",
    "Feed",
    "Health",
    "Hit",
    "ImportFailure",
    "ImportReport",
    "Joined",
    "JournalEntry",
    "Learned",
    "Listener",
    "Message",
    "Neighbour",
    "Node",
    "NotFoundError",
    "Offer",
    "Passage",
    "Proposal",
    "Reindexed",
    "Rollup",
    "Saved",
    "Schedule",
    "Source",
    "Stats",
    "Step",
    "Task",
    "Turn",
    "Undone",
    "UsageError",
    "ViewOptions",
    "Withheld",
]  # fmt: skip


def __getattr__(name: str) -> Any:
    # Loaded on first use, so that `aria --help` does not pay for the library.
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module("aria_cli.app" if name == "Aria" else "aria_cli.app.public"), name)
