"""Checks the file, the indexes, the models and the last dream, and says what mends each finding."""

import os
import shlex
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from aria_cli.agenda import delivering, reminding
from aria_cli.dream.lock import last_dream
from aria_cli.errors import StoreError
from aria_cli.models import chat
from aria_cli.models.embedding import loading as embedders
from aria_cli.models.embedding.embedder import choose
from aria_cli.models.judge import loading as judges
from aria_cli.store import index, items
from aria_cli.store.store import Store
from aria_cli.understanding.judging import judge_loader

_DREAM_DUE_DAYS = 14
_RESTORE = "Move the file away, and put a copy made by `aria backup` in its place."


@dataclass(frozen=True, slots=True)
class Diagnosis:
    check: str
    level: Literal["ok", "advice", "fault"]
    text: str
    remedy: str = ""


@dataclass(frozen=True, slots=True)
class Health:
    """`ok` is false on a fault. Advice does not count."""

    ok: bool
    findings: list[Diagnosis]


def examine(store: Store) -> Health:
    findings: list[Diagnosis] = []
    try:
        for check in (
            _file,
            _indexes,
            _model_files,
            _embedder,
            _judge,
            _chat_model,
            _contents,
            _reminders,
            _dream,
        ):
            findings += check(store)
    except StoreError as error:
        findings.append(Diagnosis("file", "fault", error.cause, error.remedy))
    return Health(all(finding.level != "fault" for finding in findings), findings)


def _file(store: Store) -> Iterator[Diagnosis]:
    path = store.home.database
    if damage := store.damage():
        raise StoreError(f"{path} is damaged: {damage[0]}", _RESTORE)
    yield Diagnosis("file", "ok", f"{path} is sound.")
    if not os.access(path, os.W_OK):
        yield Diagnosis("file", "fault", "Nothing can be saved to it.", f"chmod u+w {shlex.quote(str(path))}")
    if os.name == "posix" and path.stat().st_mode & 0o077:
        yield Diagnosis("file", "fault", "Other users can read it.", f"chmod 600 {shlex.quote(str(path))}")


def _indexes(store: Store) -> Iterator[Diagnosis]:
    if problems := index.check(store):
        yield Diagnosis(
            "indexes", "fault", f"Recall will miss things: {'; '.join(problems)}.", "aria reindex"
        )
    else:
        yield Diagnosis("indexes", "ok", "They agree with the text.")


def _model_files(store: Store) -> Iterator[Diagnosis]:
    """Read every byte, which a start does not. The checks that follow load the models anew."""
    choice = choose(store.settings.embedding)
    if embedders.discard_damaged(choice, afresh=True):
        text = f"{choice.model} was damaged, and has been deleted so that it is downloaded again."
        yield Diagnosis("embedder", "advice", text, "aria reindex")
    if store.settings.judge.enabled and (damaged := judges.damage()):
        judge_loader(store).loaded = None
        text = (
            f"Some of its files were damaged ({', '.join(damaged)}). aria replaces them before it needs them."
        )
        yield Diagnosis("judge", "advice", text)


def _embedder(store: Store) -> Iterator[Diagnosis]:
    status = store.vectors.status()
    made = status.fingerprint
    if made and not status.matches:
        text = f"The vectors were not made as the settings ask ({made.model} on {made.backend}), so recall"
        yield Diagnosis("embedder", "fault", f"{text} uses keywords alone.", "aria reindex")
    elif not status.cached:
        text = f"{status.model} is not downloaded yet. Until it is, recall uses keywords alone."
        yield Diagnosis("embedder", "advice", text, "aria reindex")
    elif (store.vectors.embed_questions if made else store.vectors.embed)(["test"]) is None:
        text = f"{status.model} cannot be used, so recall uses keywords alone."
        yield Diagnosis("embedder", "fault", text, "aria reindex")
    elif status.missing:
        text = f"{status.missing:,} items have no vectors yet, so only their exact words find them."
        yield Diagnosis("embedder", "advice", text, "aria reindex")
    else:
        details = f" ({made.backend}, {made.dimension} dimensions)" if made else ""
        yield Diagnosis("embedder", "ok", f"{status.model}{details} matches the stored vectors.")


def embedder(store: Store) -> Diagnosis:
    """That one finding, without the slower checks."""
    return next(_embedder(store))


def _judge(store: Store) -> Iterator[Diagnosis]:
    without = "aria learns nothing in passing and replaces nothing."
    if not store.settings.judge.enabled:
        yield Diagnosis(
            "judge", "advice", f"It is switched off, so {without}", "aria config set judge.enabled true"
        )
    elif not judges.is_at_hand():
        yield Diagnosis(
            "judge", "advice", f"It is not downloaded yet. Until it is, {without}", 'aria ask "hello"'
        )
    else:
        try:
            judge_loader(store).required()
        except judges.JudgeError as error:
            yield Diagnosis("judge", "fault", f"{error.cause} So {without}", error.remedy)
        else:
            yield Diagnosis("judge", "ok", "It is ready.")


def _chat_model(store: Store) -> Iterator[Diagnosis]:
    found = chat.probe(store.settings.chat, store.listener, store)
    if (can := found.abilities) is None:
        yield Diagnosis("chat model", "fault" if found.fault else "advice", found.problem, found.remedy)
        return
    abilities = {
        "answers from notes": can.uses_notes,
        "gives JSON for tools and learning": can.gives_json,
        "thinks before it answers": can.thinks,
    }
    context = f"gets up to {can.context_tokens:,} tokens of context"
    listed = "; ".join([*(ability for ability, has in abilities.items() if has), context])
    text = f"{found.model} is ready: a test question took {can.answer_s:.1f} s. It {listed}."
    yield Diagnosis("chat model", "ok", text)
    larger = f"Try a larger model, such as {chat.RECOMMENDED}."
    if not can.uses_notes:
        yield Diagnosis(
            "answers", "advice", f"{found.model} missed an answer that stood in its notes.", larger
        )
    if not can.gives_json:
        text = f"{found.model} did not give the JSON that was asked for, so it cannot choose tools or learn."
        yield Diagnosis("tools", "advice", text, larger)


def _contents(store: Store) -> Iterator[Diagnosis]:
    kinds = items.count_by_kind(store)
    if not kinds["claim"]:
        text = "aria knows no facts about you yet, so answers cannot be personal."
        yield Diagnosis("memory", "advice", text, 'aria remember "..."')
    if kinds["proposal"]:
        text = f"Proposals wait for your yes or no ({kinds['proposal']:,}), and count for nothing until then."
        yield Diagnosis("memory", "advice", text, "aria review")


def _reminders(store: Store) -> Iterator[Diagnosis]:
    if problem := delivering.command_problem(store):
        text = f"reminders.command {problem}. Cron finds a program only by its full path, or on its own PATH."
        yield Diagnosis("reminders", "fault", text, "aria remind --setup")
    elif reminding.runs_lately(store):
        yield Diagnosis("reminders", "ok", "Something runs `aria remind`.")
    elif waiting := reminding.count_waiting(store):
        text = f"Reminders are set ({waiting:,}), but nothing has run `aria remind` in the last day."
        yield Diagnosis("reminders", "advice", text, "aria remind --setup")


def _dream(store: Store) -> Iterator[Diagnosis]:
    last = last_dream(store)
    if last is None:
        text = "aria has not dreamt yet, so there are no rollups to answer questions about past weeks."
        yield Diagnosis("dream", "advice", text, "aria dream --weekly")
    elif (days := (store.now() - last).days) > _DREAM_DUE_DAYS:
        text = f"The last dream was {days:,} days ago, so recent weeks have no rollups."
        yield Diagnosis("dream", "advice", text, "aria dream --weekly")
    else:
        yield Diagnosis("dream", "ok", f"The last was on {last:%Y-%m-%d}.")
