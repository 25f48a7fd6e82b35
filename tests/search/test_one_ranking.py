"""The judge's candidates and recall's hits come from one ranking."""

import pytest

from aria_cli.learning.proposals import propose
from aria_cli.search import statements
from aria_cli.search.filters import Filters

pytestmark = pytest.mark.usefixtures("judge")

PASSWORDS = [
    "The wifi password at the office is heron42",
    "The wifi password at home is otter77",
    "My laptop password is badger19",
    "The boiler is serviced in autumn",
]


def nearest(aria, text, limit=12, **narrowing):
    return statements.nearest(aria._store, text, Filters(**narrowing), limit, asking=True)


def test_recall_is_the_relevant_part_of_the_candidates_in_their_order(aria, said):
    said("2026-02-01", *PASSWORDS[:2])
    for text in PASSWORDS[2:]:
        aria.remember(text)
    for question in ("what is the wifi password at home?", "password", "my laptop password"):
        candidates = nearest(aria, question)
        assert len(candidates) == len(PASSWORDS)
        hits = [hit.id for hit in aria.recall(question)]
        assert hits == [one.item.id for one in candidates if one.relevant]
        assert hits[0] == candidates[0].item.id


def test_a_claim_that_may_replace_another_leads_it(aria):
    older = aria.remember("The spare key is under the flowerpot")
    newer = aria.remember("Noor has a blue van")
    assert [hit.id for hit in aria.recall("where is the spare key?")] == [older.id]

    proposal = propose(aria._store, older.text, "", action="replace", claim=older.key, other=newer.key)

    first, second = aria.recall("where is the spare key?")
    assert (first.id, second.id) == (newer.id, older.id)
    assert newer.id in second.standing
    aria.reject(proposal.id)
    assert [hit.id for hit in aria.recall("where is the spare key?")] == [older.id]


def test_candidates_are_of_every_kind_and_status_however_weak(aria, said, tmp_path):
    aria.complete(aria.remember("I want to run a marathon", type="goal").id)
    said("2026-02-01", "The ferry was late", ("assistant", "Take the earlier one."))
    (note := tmp_path / "lease.md").write_text("The notice period is three months.")
    aria.import_path(note)

    found = nearest(aria, "what is the capital of Mongolia?")

    assert sorted(one.item.role or one.item.kind for one in found) == ["assistant", "chunk", "claim", "user"]
    assert [one.claim.status for one in found if one.claim] == ["completed"]
    assert aria.recall("what is the capital of Mongolia?") == []


def test_the_turns_around_a_candidate_obey_the_filters(aria, said):
    said("2026-02-01", *["I ran in the park", ("assistant", "Well done.")] * 50)
    assert {one.item.role for one in nearest(aria, "running", roles=["user"])} == {"user"}


def test_a_high_limit_gives_as_many(aria, said):
    for day in range(1, 5):
        said(f"2026-02-0{day}", *(f"I ran {number} km" for number in range(50)))
    assert len(nearest(aria, "how often did I run?", 150)) >= 150
