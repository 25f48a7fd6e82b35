"""Which tools exist for a route, and whether one could matter for a message."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from fnmatch import fnmatchcase

from aria_cli.assistant import cues
from aria_cli.assistant.situation import Evidence, Situation
from aria_cli.assistant.tools import local, network, servers
from aria_cli.assistant.tools.tool import Tool
from aria_cli.documents import library
from aria_cli.language.speech import is_first_person
from aria_cli.language.tokens import terms
from aria_cli.models.chat.failures import (
    BadReplyError,
    ModelError,
    PromptTooLongError,
    SetupError,
    UnavailableError,
)
from aria_cli.models.judge.labels import QUESTIONS

_MAY_BE_AN_ORDER = 0.2  # "take a ticket for me" could also be a note of a task


def enabled(situation: Situation) -> list[Tool]:
    """Every tool that is switched on. This starts the user's MCP servers."""
    memory = local.MEMORY_TOOLS if situation.memory else ()
    configured = [*network.tools(situation.store.settings.tools), *servers.tools(situation.store)]
    return [*memory, local.CALCULATOR, *configured]


def worth_offering(situation: Situation, evidence: Evidence) -> list[Tool]:
    """The tools for the model to choose among. None where memory, or the model alone, will do."""
    own = situation.store.settings.routes.get(evidence.route)
    if own and own.tools:
        return [
            tool for tool in enabled(situation) if any(fnmatchcase(tool.name, name) for name in own.tools)
        ]
    if evidence.route == "documents" and not (evidence.relevant or evidence.whole or situation.material):
        return [local.SEARCH_KNOWLEDGE] if library.listed(situation.store, limit=1) else []
    if evidence.route not in ("general", "personal") or situation.reading.kind == "talk":
        return []
    if situation.intent.purpose == "calculation" and any(
        re.search(r"\d", hit.text) for hit in [*evidence.relevant, *evidence.quoted]
    ):
        own_figures = [local.FETCH_FACTS, local.CALCULATOR]
        return own_figures if evidence.route == "personal" else enabled(situation)
    if evidence.route == "personal":  # "what is in my calendar?" may be for a server, if memory has nothing
        served = [] if evidence.answered else servers.tools(situation.store)
        return served if _names_one(situation.text, served) else []
    if _calls_for_one(situation, evidence):
        return enabled(situation)
    may_ask = any(part.chance(QUESTIONS) >= _MAY_BE_AN_ORDER for part in situation.reading.parts)
    if not (situation.reading.questions or may_ask) and is_first_person(situation.text):
        return []
    return enabled(situation) if _names_one(situation.text, servers.tools(situation.store)) else []


@contextmanager
def or_without_tools(situation: Situation) -> Iterator[None]:
    """Lets the turn go on when the choice of a tool fails, unless the answer would fail in the same way."""
    try:
        yield
    except (UnavailableError, SetupError):
        raise
    except (BadReplyError, PromptTooLongError):
        pass
    except ModelError as error:
        situation.notices.append(f"The model could not choose a tool, so it answers without. {error.cause}")


def _calls_for_one(situation: Situation, evidence: Evidence) -> bool:
    text, settings = cues.edges(situation.text), situation.store.settings
    purpose = situation.intent.purpose
    if cues.find("store_fact", text) and not situation.saved:
        return True
    if purpose == "journal":
        return True
    if any(host.lower().lstrip("*.").partition(":")[0] in text.lower() for host in settings.tools.http_hosts):
        return True
    if not situation.reading.questions:
        return False
    if purpose == "calculation" and re.search(r"\d", text):
        return True
    if settings.tools.searxng_url and purpose == "web":
        return True
    reaches_out = settings.tools.searxng_url or settings.mcp.servers
    if situation.material or evidence.answered:
        return False
    return purpose == "search" or bool(reaches_out and not evidence.relevant)


def _names_one(text: str, tools: list[Tool]) -> bool:
    """Whether the message shares a word with a tool's name."""
    said = set(terms(cues.without_frame(cues.edges(text))))
    return any(said.intersection(terms(tool.name)) for tool in tools)
