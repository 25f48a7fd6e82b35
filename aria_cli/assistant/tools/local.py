"""The tools that stay on this machine."""

from datetime import date, timedelta

from aria_cli.assistant import calculator, cues, requests
from aria_cli.assistant.routes import history
from aria_cli.assistant.routes.searching import recalled
from aria_cli.assistant.situation import Situation
from aria_cli.assistant.tools.tool import Arguments, Observation, RefusedError, Tool, text_arguments
from aria_cli.claims import queries
from aria_cli.journal import entries
from aria_cli.language.dates import parse_period
from aria_cli.language.sentences import sentences
from aria_cli.language.speech import looks_like_question
from aria_cli.search.hit import Hit
from aria_cli.search.hits import hits_of

JOURNAL_ENTRIES = 10
_DATES = ("since", "until")


def _store_fact(situation: Situation, arguments: Arguments, read: frozenset[str]) -> Observation:
    """The model only points: what is stored is the user's whole sentence, so no "not" can be dropped."""
    wanted = arguments["text"].strip(" .!").lower()
    stated = [s for s in sentences(situation.text) if wanted in s.lower() and not looks_like_question(s)]
    if read or situation.private or not wanted or not stated or not cues.find("store_fact", situation.text):
        raise RefusedError("Nothing was saved: only your own words are, and only when you ask.")
    saved = requests.save(situation, stated[0], situation.message)
    situation.notices.append(f'Saved "{saved.text}" ({saved.id}).')
    return Observation(text=f"Saved: {saved.text}")


def _fetch_facts(situation: Situation, arguments: Arguments, _: frozenset[str]) -> Observation:
    since, before = _range(situation, arguments)
    if topic := arguments.get("topic", "").strip():
        return Observation(recalled(situation, topic, kinds=["claim"], since=since, before=before))
    claims = queries.listed(situation.store, since=since, before=before)
    keys = [c.key for c in reversed(claims) if queries.applies(c, situation.project, situation.conversation)]
    return Observation(hits_of(situation.store, keys[: situation.store.settings.recall.max_memories]))


def _search_knowledge(situation: Situation, arguments: Arguments, _: frozenset[str]) -> Observation:
    return Observation(recalled(situation, arguments["query"], kinds=["chunk"]))


def _search_conversations(situation: Situation, arguments: Arguments, _: frozenset[str]) -> Observation:
    return Observation(history.about(situation, arguments["query"], *_range(situation, arguments)))


def _read_journal(situation: Situation, *_: object) -> Observation:
    return Observation(
        [
            Hit(
                e.id,
                "journal",
                f"{e.goal} ({', '.join(e.tools)}): {e.outcome}",
                0.0,
                e.time,
                citation=f"journal, {e.time:%Y-%m-%d}",
            )
            for e in entries.recent(situation.store, JOURNAL_ENTRIES)
        ]
    )


def _calculate(_situation: Situation, arguments: Arguments, _: frozenset[str]) -> Observation:
    expression = arguments["expression"].strip()
    return Observation(text=f"{expression} = {calculator.calculate(expression)}")


def _range(situation: Situation, arguments: Arguments) -> tuple[date | None, date | None]:
    today = situation.store.today()
    since, until = (parse_period(given, today) if (given := arguments.get(name)) else None for name in _DATES)
    return since.first if since else None, until.last + timedelta(days=1) if until else None


CALCULATOR = Tool("calculator", "work out arithmetic", text_arguments("expression"), _calculate)
SEARCH_KNOWLEDGE = Tool(
    "search_knowledge", "search the user's documents", text_arguments("query"), _search_knowledge, "documents"
)
FETCH_FACTS = Tool(
    "fetch_facts",
    "fetch facts about the user, by topic or by the dates they were saved (YYYY-MM-DD)",
    text_arguments(optional=("topic", *_DATES)),
    _fetch_facts,
)
MEMORY_TOOLS = (
    Tool("store_fact", "save a fact, quoted exactly from the request", text_arguments("text"), _store_fact),
    FETCH_FACTS,
    SEARCH_KNOWLEDGE,
    Tool(
        "search_conversations",
        "search past conversations",
        text_arguments("query", optional=_DATES),
        _search_conversations,
        "conversations",
    ),
    Tool("read_journal", "read which jobs the assistant did lately", text_arguments(), _read_journal),
)
