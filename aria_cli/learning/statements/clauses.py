"""Tagged words as clauses: who or what, which verb, which value, and with what markers."""

from dataclasses import dataclass, field
from typing import NamedTuple

from aria_cli.learning.statements.values import EXACT, WHEN
from aria_cli.learning.statements.words import Word, meaning

_CONTENT = ("word", "verb", "me", "wish")
_PIVOTS = ("be", "have", "do", "verb", "quit")
_BE = Word("be", "be", "be")
_IT = Word("it", "it")
_COLON = Word(":", "be", "be")
_ADVERBS = ("not", "now", "also", "filler", "once", "past", "often", "will", "do")


class Phrase(NamedTuple):
    """Words under one preposition. The direct object has none."""

    preposition: str
    words: tuple[Word, ...]
    determiner: str = ""  # "my", "a" or "the"

    @property
    def own(self) -> bool:
        return self.determiner == "my"

    @property
    def terms(self) -> set[str]:
        return {word.term for word in self.words}


@dataclass
class Clause:
    subject: list[Word] = field(default_factory=list)  # empty for the user
    head: str = ""  # the subject's main noun
    verb: str = ""
    phrases: list[Phrase] = field(default_factory=list)
    dropped: list[Phrase] = field(default_factory=list)  # "instead of tea"
    often: set[str] = field(default_factory=set)  # "always", "sometimes"
    marks: set[str] = field(default_factory=set)  # not, quit, now, new, also, past, will, wish, list

    @property
    def who(self) -> list[str]:
        return sorted(word.term for word in self.subject)

    @property
    def words(self) -> list[Word]:
        return [word for phrase in self.phrases for word in phrase.words]

    @property
    def terms(self) -> set[str]:
        return {word.term for word in self.words}

    @property
    def denies(self) -> bool:
        return bool(self.marks & {"not", "quit"})

    def phrase(self, *prepositions: str) -> Phrase | None:
        return next((phrase for phrase in self.phrases if phrase.preposition in prepositions), None)


def clauses_of(words: list[Word], language: str) -> list[Clause]:
    """One clause for each stretch with a predicate. Stretches without one join their neighbour."""
    clauses: list[Clause] = []
    waiting: list[Word] = []
    for joint, part in _parts(words):
        clause = _clause(part, language, clauses[-1] if clauses else None, joint)
        if clause:
            _extend(clause, waiting, ",")
            if clauses and clause.terms == {"there"} and (place := clauses[-1].phrase("in", "to", "at")):
                clause.phrases = [place]
            elif clauses and clause.terms == {"them"} and clauses[-1].phrases:
                clause.phrases = [clauses[-1].phrases[-1]._replace(preposition="")]
            clauses.append(clause)
            waiting = []
        elif clauses:
            _extend(clauses[-1], part, joint)
        else:
            waiting += [Word(",", ",", "prep"), *part]
    if not clauses and (at := _bare_value(words)):
        return clauses_of([*words[:at], _BE, *words[at:]], language)
    if not clauses:
        clauses.append(Clause())
        _extend(clauses[0], waiting, "")
    return clauses


def _bare_value(words: list[Word]) -> int:
    """Where the value starts in a note without a verb, such as "rent now 900 a month". Else 0."""
    at = len(words)
    while at and (
        words[at - 1].kind in EXACT | {"unit", "period"} or words[at - 1].tag in ("now", "article")
    ):
        at -= 1
    exact = any(word.kind in EXACT for word in words[at:])
    return at if at and exact and words[at - 1].term in meaning("single") and _BE not in words else 0


def _parts(words: list[Word]) -> list[tuple[str, list[Word]]]:
    """The stretches between commas and conjunctions. A colon after a bare label means "is"."""
    parts: list[tuple[str, list[Word]]] = [("", [])]
    for at, word in enumerate(words):
        current = parts[-1][1]
        if (
            word.tag == "colon"
            and len(parts) < 4
            and _is_label(current)
            and _is_value(words[at + 1 : at + 12])
        ):
            current.append(_COLON)
        elif word.tag in ("break", "colon"):
            parts.append((word.text, []))
        elif word.tag == "of" and _starts_predicate(words[at + 1 : at + 2]):
            current.append(_BE)  # "my car's a Subaru"
        elif word.tag == "of" and [w.tag for w in words[at + 1 : at + 3]] == ["verb", "past"]:
            current.append(Word("have", "have", "have"))  # "Ben's moved"
        elif word.term == "get" and [w.tag for w in words[at + 1 : at + 3]] == ["verb", "past"]:
            current.append(_BE)  # "the exam got moved"
        else:
            current.append(word)
    return [(joint, part) for joint, part in parts if part]


def _starts_predicate(words: list[Word]) -> bool:
    return any(
        word.tag in ("article", "my", "prep", "not", "now") or word.term == "allergic" for word in words
    )


def _is_label(words: list[Word]) -> bool:
    tags = {word.tag for word in words}
    return bool(tags & {"word", "verb"}) and not tags & {"be", "have", "self", "past"}


def _is_value(words: list[Word]) -> bool:
    return not any(word.tag in ("be", "self") for word in words)


def _clause(words: list[Word], language: str, previous: Clause | None, joint: str) -> Clause | None:
    words = _with_owner(words) if language == "zh" else words
    pivot = _pivot(words, language)
    if pivot is None:
        return None
    tags = [word.tag for word in words]
    clause = Clause()
    verb_at = _main_verb(words, pivot, language)
    clause.verb = words[verb_at].term if tags[verb_at] not in ("quit", "do") else ""
    before = words[:pivot]
    after = [word for at, word in enumerate(words) if at > pivot and at != verb_at]
    if language == "zh" and "prep" in tags[1:pivot]:  # the place comes before the verb
        place = tags.index("prep", 1)
        before, after = before[:place], [*after, *before[place:]]
    if [word.term for word in before if word.tag == "verb"] == ["start"]:
        before = [word for word in before if word.tag not in ("verb", "past")] + [Word("now", "now", "now")]
    if ("self" in tags and words[pivot] != _COLON) or not any(word.tag in _CONTENT for word in before):
        after = [*after, Word(",", ",", "prep"), *before]
        if previous and "self" not in tags and ("it" in tags[:pivot] or joint == "and" or previous.subject):
            _refer(clause, previous, pronoun="it" in tags[:pivot])
        elif "self" not in tags and "it" in tags[:pivot]:
            clause.subject = [_IT]  # whoever "she" is, it is not the user
    else:
        after += _take_subject(clause, before)
    _extend(clause, after, "")
    clause.marks |= {"quit", "wish"} & set(tags)
    clause.marks |= {"label"} if _COLON in words else set()
    if "quit" in tags and "not" in tags[: tags.index("quit")]:  # "I haven't quit" settles nothing
        clause.marks.add("wish")
    # "is called" and "have lived here for years" are not over.
    present = tags[pivot] in ("be", "have") and verb_at != pivot and tags[pivot + 1] != "past"
    if present and (language != "de" or tags[pivot] == "be") and "once" not in tags:
        clause.marks = {"perfect" if mark == "past" else mark for mark in clause.marks}
    return clause


def _with_owner(words: list[Word]) -> list[Word]:
    """Chinese says "I sister" for "my sister", and needs no "is" before a place or an age."""
    owned = meaning("people") | meaning("single") | {"favourite", "'s"}
    said = next((at for at, word in enumerate(words) if word.text == "at" or word.kind == "number"), 0)
    if said and not any(word.tag in _PIVOTS for word in words):
        words = [*words[:said], _BE, *words[said:]]
    return [
        word._replace(tag="my") if word.tag == "self" and _next_term(words, at) in owned else word
        for at, word in enumerate(words)
    ]


def _next_term(words: list[Word], at: int) -> str:
    following = (word for word in words[at + 1 : at + 3] if word.tag != "now")
    return next((word.term if word.tag != "verb" else "" for word in following), "")


def _pivot(words: list[Word], language: str) -> int | None:
    """Where the predicate starts."""
    tags = [word.tag for word in words]

    def can_be_verb(at: int) -> bool:
        return tags[at] != "verb" or at == 0 or tags[at - 1] not in ("article", "my", "prep", "of", "new")

    found = [at for at, tag in enumerate(tags) if tag in _PIVOTS and can_be_verb(at)]
    if found and words[found[0]].term == "start" and "verb" in tags[found[0] + 1 : found[0] + 3]:
        return tags.index("verb", found[0] + 1)  # "I started eating meat"
    if "self" in tags:
        me = tags.index("self")
        if me and tags[me - 1] in (*_PIVOTS, "past") and (me - 1 in found or me - 2 in found):  # "stehe ich"
            return max(at for at in found if at < me)
        following = next((at for at in range(me + 1, len(tags)) if tags[at] not in _ADVERBS[:-1]), None)
        if following is not None and tags[following] in ("word", "wish"):
            alone = me == 0 and not found  # "i vape"
            last_verb = language == "de" and found[-1:] == [len(words) - 1]  # "ich keinen Kaffee trinke"
            if alone or not (words[following].name or last_verb):
                return following
        return next((at for at in found if at > me), found[0] if found else None)
    firm = [at for at in found if tags[at] != "verb"]
    if firm and not (found[0] == 0 and tags[1:2] == ["past"]):
        return firm[0]
    if found[:1] == [0] and len(found) > 1 and tags[1] in ("word", "verb"):  # "book club meets"
        return found[1]
    if words[0].text.endswith("ed") and tags[1:2] in (["article"], ["my"]):
        return 0
    unknown = (
        at
        for at in range(1, len(words))
        if words[at].text.endswith("ed")
        and not words[at].name
        and (words[at - 1].term in meaning("people") or [w.text for w in words[at + 1 : at + 2]] == ["to"])
    )
    return found[0] if found else next(unknown, None)  # "the release slipped to June"


def _main_verb(words: list[Word], pivot: int, language: str) -> int:
    """The verb that an auxiliary at `pivot` leads to, or else the pivot."""
    if words[pivot].tag not in ("be", "have", "do", "quit") or words[pivot] == _COLON:
        return pivot
    rest = [at for at in range(pivot + 1, len(words)) if words[at].tag not in (*_ADVERBS, "self")]
    if not rest:
        return pivot
    at = rest[-1] if language == "de" and words[rest[-1]].tag in _PIVOTS else rest[0]
    word, participle = words[at], [w.tag for w in words[at + 1 : at + 2]] == ["past"]
    attribute = any(w.term in meaning("single") | meaning("superlatives") for w in words[:pivot])
    if attribute and words[pivot].tag == "be" and word.term not in ("change", "move") and not participle:
        return pivot  # "my favourite sport is running"
    if word.tag in ("be", "have", "quit"):
        return _main_verb(words, at, language)
    if word.tag == "verb" and (words[pivot].tag != "have" or participle or word.term in ("change", "move")):
        return at
    return at if words[pivot].tag == "do" and word.tag in ("word", "wish") else pivot


def _take_subject(clause: Clause, before: list[Word]) -> list[Word]:
    """Set the subject from the words before the verb, and return those that say when or how."""
    rest: list[Word] = []
    in_head = True
    for word in before:
        if word.tag in _CONTENT:
            clause.subject.append(word)
            clause.head = word.term if in_head and word.kind != "number" else clause.head
        elif word.tag == "prep":
            in_head = not clause.subject
        else:
            rest.append(word)
    clause.marks |= {"now"} if any(word.tag == "new" for word in rest) else set()
    clause.marks |= {"own"} if any(word.tag in ("my", "of") for word in rest) else set()
    return rest


def _refer(clause: Clause, previous: Clause, *, pronoun: bool) -> None:
    """Take over the subject of the clause before or, for "it", that clause's object."""
    thing = previous.phrase("") if pronoun and not previous.subject else None
    clause.subject = list(thing.words if thing else previous.subject)
    clause.head = thing.words[-1].term if thing else previous.head
    if pronoun and not clause.subject:
        clause.subject = [_IT]


def _extend(clause: Clause, words: list[Word], joint: str) -> None:
    """Add words to a clause as phrases and marks."""
    preposition, determiner, dropping = joint and ("and" if joint in ("and", "or") else ","), "", False
    current: list[Word] = []

    def close() -> None:
        if current:
            (clause.dropped if dropping else clause.phrases).append(
                Phrase(preposition, tuple(current), determiner)
            )
            clause.marks |= {"list"} if preposition == "and" else set()
            current.clear()

    for at, word in enumerate(words):
        if word.tag == "instead" or (word.tag == "not" and at == 0 and joint and clause.phrases):
            close()
            preposition, dropping = "", True
        elif word.text == "of" and current and current[-1].kind == "number":
            continue  # "the 3rd of March"
        elif word.tag == "prep":
            ends_dropped = dropping and bool(current)
            close()
            preposition, determiner, dropping = word.text, "", dropping and not ends_dropped
        elif word.tag in _CONTENT:
            if preposition == "every" and current and current[-1].kind in WHEN and not word.kind:
                close()  # German puts the object after the time
                preposition = ""
            current.append(word)
            clause.marks |= {"wish"} & {word.tag}
        elif word.tag in ("my", "article") and not current:
            determiner = "my" if word.tag == "my" else word.text
        elif word.tag == "often":
            clause.often.add(word.term)
        elif word.tag in ("now", "new", "also", "past", "once", "not", "will"):
            clause.marks.add("past" if word.tag == "once" else word.tag)
    close()
