"""A statement as clauses in one normal form, so that "I moved to Ghent" reads as "I live in Ghent now"."""

from dataclasses import replace
from functools import lru_cache
from itertools import pairwise

from aria_cli.language.guessing import table_language
from aria_cli.language.phrases import table
from aria_cli.learning.statements.clauses import Clause, Phrase, clauses_of
from aria_cli.learning.statements.values import EXACT, WHEN, kind_of
from aria_cli.learning.statements.words import Word, describes, meaning, words_of


@lru_cache(maxsize=4096)
def parse(text: str) -> tuple[Clause, ...]:
    """The clauses of a text. They are shared, so leave them unchanged."""
    language = table_language(text)
    clauses = clauses_of(words_of(text, language), language)
    for clause in clauses:
        for step in (_moving, _changing, _turn_round, _having, _working, _naming):
            step(clause)
    for announcement, clause in pairwise(clauses):
        _announced(announcement, clause)
    return tuple(clauses)


def implied(clause: Clause) -> list[Clause]:
    """What follows from a clause: a vegan does not eat meat."""
    if clause.marks & {"not", "quit", "past", "wish"} or clause.verb != "be":
        return []
    consequences = table("meanings", "en")["implies"]
    return [
        replace(parse(sentence)[0], subject=clause.subject, head=clause.head)
        for word in (clause.phrases[0].words[-1:] if clause.phrases else ())
        for sentence in consequences.get(word.term, ())
    ]


def _turn_round(clause: Clause) -> None:
    """Puts first the attribute in "Ramen is my favourite food" and "I use Vim as my editor"."""
    first, role = clause.phrase(""), clause.phrase("as")
    stated = "own" in clause.marks or "label" in clause.marks
    office = first and first.determiner == "the" and first.words[-1].term in meaning("offices")
    if clause.verb == "be" and clause.subject and first and (first.own or office) and not stated:
        value = Phrase("", tuple(clause.subject))
        _become(clause, first, keep_subject=False)
        clause.subject += clause.words
        clause.phrases = [value]
    elif clause.verb in ("use", "change", "have") and role and role.own and not clause.subject:
        _become(clause, role)
    elif clause.verb == "use" and first and first.words[1:] and first.words[-1].term == "pronoun":
        clause.phrases = [Phrase("", first.words[-1:]), Phrase("", first.words[:-1])]
        _become(clause, clause.phrases[0])
    elif clause.verb in ("keep", "store") and first and first.determiner in ("my", "the"):
        if not clause.subject and not clause.denies and clause.phrase(*meaning("places")):
            _become(clause, first)  # "I keep my passport in the safe"
    elif clause.verb in ("like", "prefer") and not first and clause.phrases:
        if clause.phrases[0].preposition == "to":  # "I like to cook"
            clause.phrases[0] = clause.phrases[0]._replace(preposition="")
    elif clause.verb == "go" and first and first.words[0].tag == "verb" and len(first.words) == 1:
        clause.verb = first.words[0].term  # "I go running"
        clause.phrases.remove(first)


def _moving(clause: Clause) -> None:
    lasting = "now" in clause.marks or clause.phrase("for", "since")
    if clause.verb in ("live", "work") and "perfect" in clause.marks and not lasting:
        clause.marks.add("past")  # "I've lived in Rome"
    done = "past" in clause.marks or ("perfect" in clause.marks and not clause.denies)
    if clause.verb == "leave" and done and clause.phrases:
        alone = all(phrase.preposition in ("for", "after") for phrase in clause.phrases[1:])
        if alone and (not clause.phrases[0].own or clause.phrases[0].terms <= meaning("left")):
            clause.verb, clause.marks = "", (clause.marks | {"quit", "left"})
    elif clause.verb == "give" and done and len(clause.phrases) == 1 and clause.words[-1].term == "away":
        clause.phrases = [clause.phrases[0]._replace(words=tuple(clause.words[:-1] or clause.words))]
        clause.verb, clause.marks = "have", clause.marks | {"quit"}
    elif clause.verb == "finish" and done:
        clause.verb, clause.marks = "", clause.marks | {"quit", "finished"}
    elif clause.verb == "move":
        _now(clause)
        goal = clause.phrase("to", "into", "in")
        place = goal and kind_of(goal.words) in ("name", "country", "district", "address")
        if goal and place and not clause.phrase(""):
            clause.verb = "live"
            clause.dropped += [phrase for phrase in clause.phrases if phrase.preposition == "from"]
            clause.phrases = [goal, *(p for p in clause.phrases if p is not goal and p.preposition != "from")]
        else:
            clause.verb, clause.marks = "change", clause.marks | {"moved"}
    if "quit" in clause.marks:
        _now(clause)
        if clause.phrase("") and clause.phrase("for") and not clause.verb:  # "dropped Jira for Linear"
            clause.verb, clause.marks = "change", clause.marks - {"quit"}
        # Why and after how long it ended is no part of what ended.
        clause.phrases = [
            p
            for p in clause.phrases
            if p.preposition not in ("after", "since")
            and not (p.preposition == "in" and p.words[0].kind == "month")
        ]


def _changing(clause: Clause) -> None:
    """Reads "I changed my surname to Okonedo" as "my surname is Okonedo now"."""
    target = clause.phrase("to")
    if clause.subject and clause.verb.endswith("ed") and target and kind_of(target.words) in EXACT | WHEN:
        clause.verb = "change"
    if clause.verb != "change":
        return
    _now(clause)
    thing, source = clause.phrase(""), clause.phrase("from")
    following = clause.phrases[clause.phrases.index(source) + 1 :] if source else clause.phrases
    onto = next((phrase for phrase in following if phrase.preposition == "on"), None)  # German "auf"
    if source:
        clause.phrases.remove(source)
        clause.dropped.append(source)
    goal = clause.phrase("to", "into") or (clause.phrase("for", "with") if thing else onto)
    if thing and goal and goal.preposition in ("for", "with"):  # "traded the Honda for a Skoda"
        clause.phrases.remove(thing)
        clause.dropped.append(thing)
        nouns = meaning("belongings") if thing.own else meaning("chosen") if not thing.determiner else ()
        if thing.words[-1].term in nouns and not clause.subject:
            clause.phrases.insert(0, clause.dropped.pop())  # "replaced my laptop with a Dell"
            _become(clause, thing)
    elif thing and not clause.subject and len(clause.phrases) > 1 and kind_of(thing.words) != "number":
        _become(clause, thing)
        clause.verb = "be" if clause.head in meaning("people") else "change"
    if goal:
        clause.phrases = [goal._replace(preposition=""), *(p for p in clause.phrases if p is not goal)]


def _having(clause: Clause) -> None:
    """Reads "Mia has a new number, 555-0163" as "Mia's number is 555-0163 now"."""
    if clause.verb == "get":
        state = clause.phrases and clause.phrases[0].words[0].kind in meaning("exclusive")
        clause.verb = "be" if state else "have"
        _now(clause)
    thing = clause.phrase("")
    if clause.verb == "have" and thing and thing.words[-1].term == "allergy":
        clause.verb = "allergic"
        clause.phrases.remove(thing)
        clause.phrases[:0] = [Phrase("to", thing.words[:-1])] if thing.words[:-1] else []
    if clause.verb != "have" or clause.denies:
        return
    nouns = tuple(word for word in clause.words if word.term in meaning("single") and not word.kind)
    rest = [word for word in clause.words if word not in nouns]
    labelled = bool(clause.subject and nouns) and clause.words[0] in nouns  # "the locker has the code 12"
    if nouns and rest and kind_of(rest) in (EXACT if labelled else EXACT - {"number", "code"}):
        clause.phrases = [Phrase("", nouns), Phrase("", tuple(rest))]
    elif not ("new" in clause.marks and clause.phrase("") and clause.phrase(",", "called")):
        return
    clause.marks |= {"now"} if "new" in clause.marks else set()
    _become(clause, clause.phrases[0])


def _working(clause: Clause) -> None:
    """Reads "I work as a nurse" as "I am a nurse", and "my employer is Acme" as "I work at Acme"."""
    role = clause.phrase("as")
    if clause.verb == "work" and role:
        last = role.words[-1]._replace(kind="job")
        others = [phrase for phrase in clause.phrases if phrase is not role]
        clause.verb, clause.phrases = "be", [Phrase("", (*role.words[:-1], last)), *others]
    elif clause.verb in ("be", "change") and clause.phrases and len(clause.subject) == 1:
        if verb := table("meanings", "en")["verbs_for"].get(clause.head):
            clause.subject, clause.head, clause.verb = [], "", verb
            clause.phrases[0] = clause.phrases[0]._replace(preposition="at")
    elif clause.verb == "come" and clause.phrase("from"):
        clause.verb = "be"
    elif clause.verb == "report" and clause.phrase("to"):
        named = (p._replace(preposition="") if p.preposition == "to" else p for p in clause.phrases)
        clause.phrases = [Phrase("", (Word("boss", "boss"),)), *named]
        _become(clause, clause.phrases[0])


def _naming(clause: Clause) -> None:
    """What something is called is a name, however it is written."""
    if clause.verb == "be" and clause.head == "name" and clause.subject[-1].term in meaning("people"):
        clause.subject = [word for word in clause.subject if word.term != "name"]  # "the name of my son"
        clause.head = clause.subject[-1].term
    for at, phrase in enumerate(clause.phrases):
        first = phrase.words[0]
        remark = describes(first) and (not clause.subject or len(clause.words) > 1)
        if phrase.preposition == "called" and at == 0 and not first.name and remark:
            clause.verb = "described"  # "my name is hard to spell"
        elif phrase.preposition == "called" or (at == 0 and clause.verb == "nickname"):
            words = tuple(word._replace(name=True, kind="") for word in phrase.words)
            direct = at == 0 and clause.verb == "be"
            clause.phrases[at] = Phrase("" if direct else phrase.preposition, words)
            if direct:
                clause.marks.discard("past")
                clause.marks.add("named")


def _announced(announcement: Clause, clause: Clause) -> None:
    """Reads "I've moved, I'm in Kobe" and "I changed gyms, I go to Pulse": the second part has the value."""
    if announcement.verb != "change" or announcement.subject or clause.subject or clause.denies:
        return
    if not clause.phrases or kind_of(clause.phrases[0].words) != "name":
        return
    if not announcement.phrases and clause.verb == "be" and clause.phrase("in"):
        clause.verb = "live"
    elif (
        announcement.terms in ({"job"}, {"employer"}) and clause.verb == "be" and clause.phrase("at", "with")
    ):
        clause.verb, clause.phrases = "work", [clause.phrases[0]._replace(preposition="at")]
    elif len(announcement.words) == 1 and announcement.terms <= meaning("single") - {"job", "employer"}:
        clause.phrases = [announcement.phrases[0], clause.phrases[0]._replace(preposition="")]
        _become(clause, clause.phrases[0])
        _working(clause)


def _become(clause: Clause, attribute: Phrase, *, keep_subject: bool = True) -> None:
    """Make one of the clause's phrases its subject, and the rest that subject's value."""
    clause.phrases.remove(attribute)
    clause.subject = [*(clause.subject if keep_subject else ()), *attribute.words]
    clause.head, clause.verb = attribute.words[-1].term, "be"
    clause.marks |= {"now"} if "new" in clause.marks else set()


def _without_when(phrase: Phrase) -> Phrase:
    """Leaves off a closing "last Friday" or "two weeks ago"."""
    words = list(phrase.words)
    if words[-1].term == "ago" or (words[-1].kind in WHEN and [w.term for w in words[-2:-1]] == ["last"]):
        while words and (words[-1].kind in WHEN | {"number"} or words[-1].term in ("ago", "last", "few")):
            words.pop()
    return phrase._replace(words=tuple(words))


def _now(clause: Clause) -> None:
    """A change that has happened describes the present, unless it is dated to some year."""
    clause.marks.add("now")
    clause.phrases = [kept for phrase in clause.phrases if (kept := _without_when(phrase)).words]
    times = [word for phrase in clause.phrases if phrase.preposition == "in" for word in phrase.words]
    if not any(word.kind == "number" and len(word.text) == 4 for word in times):
        clause.marks.discard("past")
