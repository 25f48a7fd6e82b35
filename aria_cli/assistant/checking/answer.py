"""Which of a model's sentences stand, and whether those answer the question."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from aria_cli.assistant.checking import sources
from aria_cli.assistant.checking.sources import Passage
from aria_cli.assistant.prompting.needs import needs_model
from aria_cli.assistant.prompting.prompt import OWN_WORDS
from aria_cli.assistant.replies import say
from aria_cli.assistant.situation import Evidence, Situation
from aria_cli.language import rules, units
from aria_cli.language.guessing import table_language
from aria_cli.language.sameness import same
from aria_cli.language.sentences import sentence_spans
from aria_cli.language.specifics import lacking
from aria_cli.language.speech import is_first_person
from aria_cli.language.tokens import terms
from aria_cli.search.hit import Hit
from aria_cli.understanding import stored, support
from aria_cli.understanding.judging import judge_of

FACTUAL = ("personal", "history", "profile", "documents")
_CITATION = re.compile(r" ?\[(\d{1,3})(?:, ?\d{1,3})*\]")
_CITED_AFTER = re.compile(rf"(?:{_CITATION.pattern})+")
_MARKUP = re.compile(r"^\s*(?:[-*+•>]|#+|\d+[.)])\s+|[*_`]{1,3}")
_MOST_SENTENCES = 20
_LIKELIER_THAN_NOT = 0.5


class _Sentence(NamedTuple):
    span: units.Span  # in the reply, with its citation
    text: str  # without that, and without markup


class _Standing(NamedTuple):
    sentence: _Sentence
    passage: Passage
    chance: float


def is_due(situation: Situation, evidence: Evidence) -> bool:
    """Whether the answer is about the user or their files, and not general knowledge, material or writing."""
    text = situation.text
    if situation.material or situation.intent.purpose == "writing":
        return False
    if evidence.route == "general":  # a few keywords, or a request that memory answers
        return evidence.answered and (
            not situation.reading.questions or (is_first_person(text) and not situation.intent.takes_long)
        )
    if not (evidence.answered or is_first_person(text)) and _follows_a_request(situation):
        return False
    asked = set(terms(situation.reading.question))
    is_known = evidence.answered or evidence.whole or any(asked & set(terms(h.text)) for h in evidence.hits)
    if situation.reading.judged:
        may_be_general = needs_model(situation, evidence, quoted=False)
    else:
        may_be_general = not is_first_person(text)
    return evidence.route in FACTUAL and bool(is_known or not may_be_general)


def said_here(situation: Situation) -> list[Hit]:
    """What the user has just stated, or did in a private chat. No search finds that."""
    readings = [*(said.reading for said in situation.window if said.reading), situation.reading]
    now = situation.store.now()
    return [Hit("", "message", part.text, 0.0, now) for reading in readings for part in reading.statements]


def with_known_specifics(reply: str, given: Sequence[Hit], texts: Sequence[str]) -> str:
    """The sentences whose names and numbers are all in the sources.

    It is the check for a summary or a report of tools' results, where a sentence has no one source.
    """
    known = " ".join([*map(sources.whole, given), *texts])
    return _without(reply, [one for one in _sentences(reply) if lacking(one.text, known, first_word=False)])


def checked(situation: Situation, own: Evidence, given: Sequence[Hit], reply: str) -> str:
    """What stands of the reply. Empty if aria's `own` answer is to stand instead."""
    question, judge = situation.reading.question, judge_of(situation.store)
    opener, reply = _opening(reply)
    every = _sentences(reply)
    quoted = {hit.id for hit in own.quoted if own.answered}
    lead = next((hit for hit in given if own.answered and own.quoted and hit.id == own.quoted[0].id), None)
    standing = _standing(situation, every[:_MOST_SENTENCES], given, lead, quoted)
    anchors = [one for one in standing if lead in one.passage.hits] if lead else []
    if not anchors:
        standing = anchors = [one for one in standing if not judge or _may_overrule(own, one)]
    if not anchors:
        return ""
    kept = [one.sentence for one in standing]
    text = _without(reply, [one for one in every if one not in kept])
    if judge is None:
        return text
    if own.route != "history":
        wordings = dict.fromkeys(
            [*(one.sentence.text for one in anchors), " ".join(one.text for one in kept)]
        )
        if max(judge.answers([(question, one) for one in wordings])) < _LIKELIER_THAN_NOT:
            return ""
    if situation.reading.kind == "ask-all" and _leaves_out(situation, own, text):
        return ""
    if opener:
        [stance] = judge.stances([(question, anchors[0].passage.text)])
        if getattr(stance, opener[0]) >= _LIKELIER_THAN_NOT:
            return opener[1] + text
    return text[0].upper() + text[1:] if opener else text


def in_doubt(situation: Situation, own: Evidence) -> list[Hit]:
    """What aria shows as perhaps out of date. It may be the one that holds, so a model must not hide it."""
    return [hit for hit in own.quoted if own.answered and hit.standing == say("earlier", situation.text)]


def cited(reply: str, given: Sequence[Hit]) -> list[Hit]:
    """The sources that the reply names by their numbers."""
    return [given[at - 1] for at in map(int, _CITATION.findall(reply)) if 1 <= at <= len(given)]


def declines(text: str) -> bool:
    return bool(rules.find("checking", "unknown", text))


def _follows_a_request(situation: Situation) -> bool:
    """Whether it is a follow-up, such as "and where did she live?", to a question of general knowledge."""
    told = [said for said in situation.window if said.role == "user"][-stored.REMEMBERED_TURNS :]
    kept = stored.of_keys(situation.store, [said.key for said in told if said.key])
    earlier = filter(None, (said.reading or kept.get(said.key or 0) for said in reversed(told)))
    for reading in [situation.reading, *earlier]:
        if terms(reading.text) and not any(part.carried for part in reading.questions):
            return reading is not situation.reading and reading.kind == "request"
    return False


def _standing(
    situation: Situation, said: Sequence[_Sentence], given: Sequence[Hit], lead: Hit | None, quoted: set[str]
) -> list[_Standing]:
    """Each sentence that a source supports, with that source. It is the lead wherever that will do."""
    looks_back = situation.reading.kind == "ask-before"
    usable = [hit for hit in given if looks_back or hit is lead or _holds(situation, hit)]
    usable += said_here(situation)
    # Only what answers may be blended with the lead, or any name in the notes could pass for the answer.
    beside = [hit for hit in given if hit is not lead and (hit.id in quoted or hit not in usable)]
    tried = [
        (one, passage)
        for one in said
        if not (declines(one.text) or _is_copied(one.text, given))
        for passage in sources.tried_for(_needing_a_source(one.text, situation), usable, lead, beside)
    ]
    pairs = [(one.text, passage.text) for one, passage in tried]
    if judge := judge_of(situation.store):
        chances, least = support.chances(judge, pairs), support.threshold("act")
    else:
        chances, least = [support.shared_words(*pair) for pair in pairs], _LIKELIER_THAN_NOT
    found = [_Standing(*case, chance) for case, chance in zip(tried, chances, strict=True) if chance >= least]
    found.sort(key=lambda one: (lead in one.passage.hits, one.chance))
    best = {one.sentence: one for one in found}
    return [best[one] for one in said if one in best]


def _may_overrule(own: Evidence, one: _Standing) -> bool:
    """Whether a sentence that does not rest on aria's leading quote may take the place of aria's answer."""
    source, quoted = one.passage.hits[0], own.quoted if own.answered else []
    if own.route == "history" and any(source.id == hit.id for hit in quoted):
        return True  # what was talked about has no one answer
    return one.chance >= support.threshold("overrule") and all(source.time > hit.time for hit in quoted[:1])


def _needing_a_source(sentence: str, situation: Situation) -> str:
    """German gives every noun a capital, so there the question's own words are not taken for names."""
    if table_language(sentence) != "de":
        return sentence
    asked = set(terms(situation.reading.question))
    return re.sub(
        r"[^\W\d]+", lambda word: word[0].lower() if asked & set(terms(word[0])) else word[0], sentence
    )


def _holds(situation: Situation, hit: Hit) -> bool:
    return hit.status not in ("replaced", "lapsed") and hit.standing != say("earlier", situation.text)


def _is_copied(sentence: str, given: Sequence[Hit]) -> bool:
    """Whether it is a line of the prompt, or has the user's "I" for the model's own."""
    return OWN_WORDS in sentence or (is_first_person(sentence) and any(same(sentence, h.text) for h in given))


def _leaves_out(situation: Situation, own: Evidence, text: str) -> bool:
    """Whether a member of aria's own list is missing."""
    members = [set(terms(hit.text)) for hit in own.quoted if own.answered and _holds(situation, hit)]
    asked, said = set(terms(situation.reading.question)), set(terms(text))
    for member in members:
        telling = member.difference(asked, *(other for other in members if other is not member))
        if telling and said.isdisjoint(telling):
            return True
    return False


def _opening(reply: str) -> tuple[tuple[str, str] | None, str]:
    """The "yes" or "no" that the reply begins with, as a stance and as written, and the rest."""
    for stance in ("yes", "no"):
        if found := rules.find("checking", stance, reply, at_start=True):
            rest = reply[found.end() :].lstrip(" ,.!:;—–-\n")
            return (stance, reply[: len(reply) - len(rest)]), rest
    return None, reply


def _sentences(reply: str) -> list[_Sentence]:
    found: list[_Sentence] = []
    for start, stop in sentence_spans(reply):
        is_on_the_same_line = found and "\n" not in reply[found[-1].span[1] : start]
        if is_on_the_same_line and (after := _CITED_AFTER.match(reply, start, stop)):
            found[-1] = found[-1]._replace(span=(found[-1].span[0], after.end()))
            start = stop - len(reply[after.end() : stop].lstrip())
        if start < stop:
            found.append(
                _Sentence((start, stop), _MARKUP.sub("", _CITATION.sub("", reply[start:stop])).strip())
            )
    return found


def _without(reply: str, dropped: Sequence[_Sentence]) -> str:
    return units.cut(reply, [one.span for one in dropped])
