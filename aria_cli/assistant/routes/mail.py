"""Mail that is asked for by its sender, subject or date: "what did Mick say in his last email?"."""

import re
from dataclasses import replace

from aria_cli.answering import passages, records
from aria_cli.answering.unit import Unit, as_hits
from aria_cli.assistant import cues, quoting
from aria_cli.assistant.replies import say
from aria_cli.assistant.routes import stated
from aria_cli.assistant.routes.bullets import bulleted
from aria_cli.assistant.routes.focus import Focus, focus_of
from aria_cli.assistant.routes.searching import LISTED, recalled
from aria_cli.assistant.situation import Evidence, Situation
from aria_cli.documents import library
from aria_cli.language import rules
from aria_cli.language.excerpts import excerpt
from aria_cli.language.lines import one_line
from aria_cli.language.phrases import word_set
from aria_cli.language.tokens import terms, words
from aria_cli.store import items

ROUTE = "documents"


def find(situation: Situation) -> Evidence | None:
    """The mail that the question picks out, or the words in it that answer. None if it picks out none."""
    text = situation.reading.question
    if not _cue("asked_for", text):
        return None
    focus = focus_of(situation)
    topic = found["it"] if (found := _cue("topic", text)) else ""
    of_topic = [word for word in _telling(focus.subject) if word in words(topic)]
    names, mails = _by_sender(situation, [w for w in _telling(focus.subject) if w not in of_topic], focus)
    is_one = _cue("newest", text) or _cue("oldest", text)
    if not names and (not (is_one and of_topic) or of_topic != _telling(focus.subject)):
        return None
    if of_topic:
        mails = _on_topic(situation, " ".join(of_topic), mails if names else None, focus)
    if not mails:
        nothing = Evidence(
            ROUTE, otherwise=say("no_mail", text), declines=True, instruction=say("no_mail", "")
        )
        return nothing if names and (is_one or focus.since) else None
    if situation.reading.operation == "count" or _cue("several", text):
        return _listed(situation, mails)
    if is_one:
        mails = mails[-1:] if _cue("oldest", text) else mails[:1]
    if set(_telling(focus.subject)) - names - set(of_topic):  # it asks for something within the mail
        within = stated.find(situation, ROUTE, kinds=["chunk"], threads=mails)
        if within.answered or not is_one:
            return within if within.answered else None
    return _quoted(situation, mails[0])


def _cue(name: str, text: str) -> re.Match[str] | None:
    return rules.find("mail", name, cues.edges(text))


def _telling(subject: str) -> list[str]:
    return [word for word in words(subject) if terms(word) and word not in word_set("mail", "frame")]


def _by_sender(situation: Situation, asked: list[str], focus: Focus) -> tuple[set[str], list[str]]:
    """The words that name a sender, and that sender's mails of the period, the newest first."""
    store = situation.store
    if not asked or _cue("sent", situation.text):
        return set(), []
    wanted = set(asked) | {word.removesuffix("s") for word in asked}  # "Micks", with no apostrophe
    senders = library.senders(store)
    named = {sender: wanted.intersection(words(records.name_of(sender))) for sender in senders}
    if not any(named.values()):
        named = _by_trade(situation, asked, senders)
    most = max(map(len, named.values()), default=0)
    chosen = [sender for sender, own in named.items() if own and len(own) == most]
    mails = library.mail_from(store, chosen)
    names = {form for sender in chosen for word in named[sender] for form in (word, f"{word}s")}
    return names if mails else set(), [mail for mail, time in mails if focus.covers(time.date())]


def _by_trade(situation: Situation, asked: list[str], senders: list[str]) -> dict[str, set[str]]:
    """The senders whom the address book knows by these words, such as "plumber"."""
    cards = library.ids_where(situation.store, kind="contact")
    found: dict[str, set[str]] = {}
    for card in recalled(situation, " ".join(asked), kinds=["chunk"], threads=cards) if cards else ():
        who = set(terms(" ".join(records.identity_of(card.text))))
        known = [
            value.lower() for name, value in passages.fields(card.text) if name.startswith(("Email", "Name"))
        ]
        for sender in senders:
            if any(value in sender.lower() for value in known):
                found[sender] = {word for word in asked if who.issuperset(terms(word))}
    return found


def _on_topic(situation: Situation, topic: str, among: list[str] | None, focus: Focus) -> list[str]:
    """The mails that bear on the topic, the newest first."""
    threads = library.ids_where(situation.store, kind="mail") if among is None else among
    hits = recalled(
        situation, topic, kinds=["chunk"], threads=threads, since=focus.since, before=focus.before
    )
    return list(
        dict.fromkeys(str(hit.thread) for hit in sorted(hits, key=lambda hit: hit.time, reverse=True))
    )


def _quoted(situation: Situation, mail_id: str) -> Evidence | None:
    """What the mail says, without its headers, greeting and signature."""
    store = situation.store
    mail = library.get(store, mail_id)
    chunks = items.by_keys(store, library.chunk_keys(store, mail_id)).values()
    units: list[Unit] = [unit for chunk in chunks for unit in records.of_mail(chunk, mail)]
    if not (hits := as_hits(store, units)):
        return None
    whole = [replace(hit, text=chunk.text) for hit, chunk in zip(hits, chunks, strict=True)]
    said = replace(hits[0], text=excerpt("\n".join(hit.text for hit in hits), "", quoting.QUOTE_CHARS))
    return Evidence(ROUTE, whole, otherwise=quoting.block(said.text, said.citation), quoted=[said])


def _listed(situation: Situation, mails: list[str]) -> Evidence:
    shown = library.by_ids(situation.store, mails[:LISTED])
    lines = [
        f"{mail.date:%Y-%m-%d} {one_line(mail.title, 120)} ({records.name_of(mail.author or '')}, {mail.id})"
        for mail in (shown[mail_id] for mail_id in mails[:LISTED])
    ]
    heading = say("mails", situation.text, count=len(mails))
    return Evidence(ROUTE, answer=bulleted(situation, heading, lines, len(mails), "aria documents list"))
