"""Whether one clause takes back what another says."""

from dataclasses import replace

from aria_cli.learning.statements.clauses import Clause, Phrase
from aria_cli.learning.statements.values import WHEN, kind_of
from aria_cli.learning.statements.verdict import Verdict, surely
from aria_cli.learning.statements.words import meaning


def denial(old: Clause, new: Clause) -> Verdict:
    """The verdict for two clauses of which one is negative."""
    yes, no = (old, new) if new.denies else (new, old)
    if no is new and "now" in no.marks:  # since when it is over does not narrow what is over
        no = new = replace(no, phrases=[phrase for phrase in no.phrases if phrase.preposition != "since"])
    denied = _weighty(no.terms)
    said = _covered(yes)
    gerunds = {f"{stem}ing" for stem in (yes.verb, yes.verb.removesuffix("e"), yes.verb + yes.verb[-1:])}
    if denied & gerunds:  # of a verb that the glossary lacks: "I quit vaping"
        denied, no = denied - gerunds, replace(no, verb=yes.verb)
    if yes.who != no.who:
        return _disposal(old, new) if "quit" in new.marks else "unrelated"
    if no.terms == {"anything"} and no.verb == yes.verb and no is old:
        return "replaces"
    if not _verbs_agree(yes, no) or not denied <= said:
        return "unrelated"
    thing = _thing(yes)
    if thing and not denied:  # "I don't drink" is not about coffee, but "I quit smoking" is about cigars
        return surely("now" in new.marks) if no.verb in meaning("whole") else "unrelated"
    if not thing and not denied and no.verb != yes.verb:
        return "unrelated"
    if thing and not _names(denied, thing) and yes.verb not in denied:
        return "unrelated"
    extra = _weighty(yes.terms) - denied - {word.term for word in yes.words if word.kind in denied}
    if "list" in yes.marks and yes is old:
        return "unsure"
    if (
        yes is old
        and yes.verb == "have"
        and "quit" in no.marks
        and any(w.kind == "number" for w in yes.words)
    ):
        return "unsure"  # one of several
    if yes is new and "list" in no.marks:
        return "unsure"
    return surely(not extra or "now" in new.marks or (yes is old and _only_how_much(yes, extra)))


def dropping(old: Clause, new: Clause, gone: Phrase) -> Verdict:
    """The verdict when the new clause says "instead of" or "from" what the old one affirms."""
    terms = _weighty(gone.terms) - meaning("holding") or gone.terms
    holder = next((phrase for phrase in old.phrases if _names(terms, phrase)), None)
    if holder is None or not terms <= _covered(old):
        return "unrelated"
    if new.verb == "live" != old.verb:  # "moved from LastPass to Vault" may be no move of house
        tool = old.verb == "use" or (old.verb == "be" and old.head in meaning("chosen"))
        return "replaces" if tool and not holder.preposition and "list" not in old.marks else "unrelated"
    loose = new.verb in ("change", "be", "") or old.verb == "be"
    if old.verb != new.verb and not (
        old.verb in meaning("holding") and (loose or new.verb in meaning("holding"))
    ):
        return "unrelated"
    everything = [{*clause.who, *clause.terms, clause.verb} for clause in (old, new)]
    strangers = [w for c, other in ((old, 1), (new, 0)) for w in c.subject if w.term not in everything[other]]
    if any(
        w.term in meaning("people") - {old.head} | meaning("people") - meaning("single")
        or (w.name and w.tag == "word" and w.term not in meaning("single"))
        for w in strangers
    ):
        return "unrelated"
    first = _weighty({*old.who, *old.terms} - everything[1] - holder.terms)
    context = [w for p in new.phrases[1:] for w in p.words] + new.subject
    second = _weighty({w.term for w in context} - everything[0] - meaning("single"))
    if first and second:
        return "unrelated"
    unnamed = (
        bool(old.subject)
        and not set(old.who) & everything[1]
        and old.head not in meaning("single") | meaning("brands")
    )
    return surely(not second and not unnamed and "list" not in old.marks)


def _disposal(old: Clause, new: Clause) -> Verdict:
    """Reads "I sold my car" against "my car is blue", and "the car is gone" against "I have a car"."""
    if "finished" in new.marks:
        return "unrelated"
    named = old.phrase("called")
    if named and named.terms == set(new.who) and new.verb in ("have", "die") and not new.phrases:
        return surely("list" not in old.marks and len(old.phrases) == 2)  # "Rex died"
    if old.verb == "date" and {*old.who, *old.terms} == {*new.who, *new.terms}:
        return "replaces"
    if old.verb == "be" and old.head in meaning("people") and new.subject and old.terms == set(new.who):
        return "unrelated" if new.phrases else "unsure"  # "my flatmate is Jun", "Jun moved out"
    if old.subject and not new.subject:
        chosen = old.head in meaning("chosen") and "own" in old.marks and len(old.subject) == 1
        if chosen and old.verb == "be" and old.terms == _weighty(new.terms):
            return "replaces"  # "my gym is Pulse", "I left Pulse"
        if old.head in meaning("partners") and old.verb == "be" and old.terms == new.terms:
            return "replaces"  # "Tess and I split up"
        meant = set(old.who) <= new.terms and _weighty(new.terms) <= {*old.who, *old.terms}
        theirs = "own" in old.marks or any(phrase.determiner for phrase in new.phrases)
        return (
            surely(theirs and old.head not in meaning("people"))
            if meant and old.verb == "be"
            else "unrelated"
        )
    thing = _thing(old)
    if (
        old.subject
        or "named" in old.marks
        or _weighty(new.terms)
        or not thing
        or old.verb not in meaning("owning" if new.verb in ("have", "die") else "holding")
        or not _names(set(new.who), thing)
    ):
        return "unrelated"
    whole = set(new.who) <= _covered(old) and not any(word.kind == "number" for word in old.words)
    alive = thing.words[-1].kind == "pet" or thing.words[-1].term in meaning("people")
    if not new.verb and old.verb not in meaning("owning") and all(word.name for word in thing.words):
        return "unsure" if whole else "unrelated"  # "I work for Sam", "Sam quit"
    return surely("list" not in old.marks and (alive or new.verb != "die")) if whole else "unrelated"


def _verbs_agree(yes: Clause, no: Clause) -> bool:
    if yes.verb == no.verb or (no.verb in yes.terms and "now" in no.marks):
        return True
    if "finished" in no.marks:
        return yes.verb in meaning("finite")
    if "left" in no.marks:
        return yes.verb in ("work", "live", "be", "study", "teach", "play", "sing", "belong")
    if (no.verb in ("", "be") and "quit" in no.marks) or (not no.verb and "now" in no.marks):
        return yes.verb in meaning("holding") or yes.verb in no.terms
    owning = meaning("owning")
    return no.verb in ("have", "use", "be") and yes.verb in owning and (no.verb != "be" or "now" in no.marks)


def _thing(clause: Clause) -> Phrase | None:
    """What the clause is chiefly about: its first phrase that says more than when or how much."""
    for phrase in clause.phrases:
        words = tuple(
            word
            for word in phrase.words
            if _weighty({word.term}) and word.kind not in WHEN | {"number", "unit"}
        )
        if words:
            return phrase._replace(words=words)
    return None


def _names(terms: set[str], phrase: Phrase) -> bool:
    """Whether the terms name the phrase's thing. "Coffee" does not name coffee cake."""
    head = phrase.words[-1]
    if terms & {head.term, head.kind}:
        return True
    proper = all(word.name for word in phrase.words) or kind_of(phrase.words) in meaning("brands")
    return proper and bool(terms & {part for word in phrase.words for part in (word.term, word.kind)})


def _covered(clause: Clause) -> set[str]:
    """The clause's terms, with the kinds they belong to: a cat is a pet."""
    return {clause.verb, *clause.terms, *(word.kind for word in clause.words)}


def _only_how_much(clause: Clause, terms: set[str]) -> bool:
    return all(word.kind in WHEN | {"number", "unit"} for word in clause.words if word.term in terms)


def _weighty(terms: set[str]) -> set[str]:
    return terms - meaning("light")
