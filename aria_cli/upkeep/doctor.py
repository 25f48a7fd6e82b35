"""Checks the file, the indexes, the models and the last dream, and says what mends each finding."""

import os
import shlex
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from aria_cli.errors import StoreError
from aria_cli.models import chat
from aria_cli.store import index, items
from aria_cli.store.store import Store
from aria_cli.upkeep.dream.lock import last_dream

_DREAM_DUE_DAYS = 14
_RESTORE = "Move the file away, and put a copy made by `aria backup` in its place."


@dataclass(frozen=True, slots=True)
class Finding:
    check: str
    level: Literal["ok", "advice", "fault"]
    text: str
    remedy: str = ""


@dataclass(frozen=True, slots=True)
class Health:
    """`ok` is false on a fault. Advice does not count."""

    ok: bool
    findings: list[Finding]


def examine(store: Store) -> Health:
    findings: list[Finding] = []
    try:
        for check in (_file, _indexes, _embedder, _chat_model, _contents, _dream):
            findings += check(store)
    except StoreError as error:
        findings.append(Finding("file", "fault", error.cause, error.remedy))
    return Health(all(finding.level != "fault" for finding in findings), findings)


def _file(store: Store) -> Iterator[Finding]:
    path = store.home.database
    if damage := store.damage():
        raise StoreError(f"{path} is damaged: {damage[0]}", _RESTORE)
    yield Finding("file", "ok", f"{path} is sound.")
    if not os.access(path, os.W_OK):
        yield Finding("file", "fault", "Nothing can be saved to it.", f"chmod u+w {shlex.quote(str(path))}")
    if os.name == "posix" and path.stat().st_mode & 0o077:
        yield Finding("file", "fault", "Other users can read it.", f"chmod 600 {shlex.quote(str(path))}")


def _indexes(store: Store) -> Iterator[Finding]:
    if problems := index.check(store):
        yield Finding("indexes", "fault", f"Recall will miss things: {'; '.join(problems)}.", "aria reindex")
    else:
        yield Finding("indexes", "ok", "They agree with the text.")


def _embedder(store: Store) -> Iterator[Finding]:
    status = store.vectors.status()
    made = status.fingerprint
    if made and not status.matches:
        text = f"The vectors were not made as the settings ask ({made.model} on {made.backend}), so recall"
        yield Finding("embedder", "fault", f"{text} uses keywords alone.", "aria reindex")
    elif not status.cached:
        text = f"{status.model} is not downloaded yet. Until it is, recall uses keywords alone."
        yield Finding("embedder", "advice", text, "aria reindex")
    elif (store.vectors.embed_questions if made else store.vectors.embed)(["test"]) is None:
        text = f"{status.model} cannot be used, so recall uses keywords alone."
        yield Finding("embedder", "fault", text, "aria reindex")
    elif status.missing:
        text = f"{status.missing:,} items have no vectors yet, so only their exact words find them."
        yield Finding("embedder", "advice", text, "aria reindex")
    else:
        details = f" ({made.backend}, {made.dimension} dimensions)" if made else ""
        yield Finding("embedder", "ok", f"{status.model}{details} matches the stored vectors.")


def _chat_model(store: Store) -> Iterator[Finding]:
    found = chat.probe(store.settings.chat)
    if found.model:
        yield Finding("chat model", "ok", f"{found.model} is ready.")
    else:
        yield Finding("chat model", "fault" if found.fault else "advice", found.problem, found.remedy)


def _contents(store: Store) -> Iterator[Finding]:
    kinds = items.count_by_kind(store)
    if not kinds["claim"]:
        text = "aria knows no facts about you yet, so answers cannot be personal."
        yield Finding("memory", "advice", text, 'aria remember "..."')
    if kinds["proposal"]:
        text = f"Proposals wait for your yes or no ({kinds['proposal']:,}), and count for nothing until then."
        yield Finding("memory", "advice", text, "aria review")


def _dream(store: Store) -> Iterator[Finding]:
    last = last_dream(store)
    if last is None:
        text = "aria has not dreamt yet, so there are no rollups to answer questions about past weeks."
        yield Finding("dream", "advice", text, "aria dream --weekly")
    elif (days := (store.now() - last).days) > _DREAM_DUE_DAYS:
        text = f"The last dream was {days:,} days ago, so recent weeks have no rollups."
        yield Finding("dream", "advice", text, "aria dream --weekly")
    else:
        yield Finding("dream", "ok", f"The last was on {last:%Y-%m-%d}.")
