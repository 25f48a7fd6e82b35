"""The suites that score recall. Each is `{"task", "stores": [...]}`, and each store starts empty."""

from collections.abc import Collection, Iterable, Iterator

from benchmarks.quality import stores
from benchmarks.quality.figures import Mark
from benchmarks.quality.suite_files import Suite

TOP_MESSAGES = 10
TOP_OTHERS = 3
CHUNK_CHARS = 1_500  # so that bigger chunks cannot buy a better figure


def messages(suite: Suite) -> Iterator[Mark]:
    """`recall10`: the share of a question's evidence among the top ten messages. Also by category.

    A store has `messages`, each `{"id", "conversation", "role", "content", "time"}` with perhaps the
    speaker's `name`, and `questions`, each `{"text", "asked": time, "evidence": [id, ...], "category"}`.

    From LoCoMo, make a store of each pair of speakers and a conversation of each session, give both speakers
    the role `user`, and ask a day after the last message. From LongMemEval, pool the evidence sessions of
    many questions in a store; the evidence is the turns marked as holding the answer.
    """
    for store in suite["stores"]:
        for aria, question in stores.message_questions(store):
            hits = aria.recall(question["text"], limit=TOP_MESSAGES, kinds=["message"])
            share = evidence_share((hit.source_id for hit in hits), question["evidence"])
            yield Mark("recall10", share, question["text"])
            yield Mark(f"recall10.{question['category']}", share)


def evidence_share(found: Iterable[str | None], evidence: Collection[str]) -> float:
    wanted = set(evidence)
    return len(wanted.intersection(found)) / len(wanted)


def documents(suite: Suite) -> Iterator[Mark]:
    """`found3`: a top-three chunk holds the answer. `silent`: no hit where there is none. Both by category.

    A store has `documents`, `{file name: text}`, and `questions`, each `{"text", "answer", "category"}`.
    The answer is an exact piece of a document, or null if no document has it.

    From XQuAD, make a store and a category of each language and a Markdown file of each article. Leave some
    articles out, and give their questions a null answer.
    """
    for store in suite["stores"]:
        with stores.empty() as (aria, _), stores.inbox(store["documents"]) as folder:
            aria.import_path(folder)
            for question in store["questions"]:
                text, answer, category = question["text"], question["answer"], question["category"]
                chunks = [hit.text for hit in aria.recall(text, limit=TOP_OTHERS, kinds=["chunk"])]
                if answer is None:
                    yield Mark(f"silent.{category}", not chunks, text)
                else:
                    found = any(answer in chunk[:CHUNK_CHARS] for chunk in chunks)
                    yield Mark(f"found3.{category}", found, text)


def claims(suite: Suite) -> Iterator[Mark]:
    """`found3`: the claim that a request should bring up is in the top three. `silent`: no hit if none is.

    A store has `claims`, a list of texts to remember, and `questions`, each `{"text", "claim"}`. The claim is
    one of those texts, or null.

    PrefEval's preferences and requests make the pairs, and CLINC150's chores the questions with a null.
    """
    for store in suite["stores"]:
        with stores.empty() as (aria, _):
            for claim in store["claims"]:
                aria.remember(claim)
            for question in store["questions"]:
                text, wanted = question["text"], question["claim"]
                found = [hit.text for hit in aria.recall(text, limit=TOP_OTHERS, kinds=["claim"])]
                if wanted is None:
                    yield Mark("silent", not found, text)
                else:
                    yield Mark("found3", wanted.strip() in found, text)
