"""What a part is: whether it is worth keeping, secret or private, and whether it borrows words."""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise

from aria_cli.claims.claim import JOINT
from aria_cli.listener import Listener
from aria_cli.models.judge import loading
from aria_cli.models.judge.judge import Judge, Labelled
from aria_cli.models.judge.labels import QUESTIONS, WORTH_KEEPING
from aria_cli.understanding import borrowing, signs
from aria_cli.understanding.decisions import Decision, Features
from training import checking, corpus, replaying
from training.regression import Fit, Sample

# A part that may be secret or private is private, as far as this share of ordinary ones may be taken along.
TAKEN_FOR_PRIVATE = 0.09
BORROWS = 2 / 3  # a wrong subject costs a statement twice as much as none. A question stores nothing


def fit() -> dict[str, Decision]:
    judge = loading.load(Listener())
    sentences = [*corpus.sentences(), *corpus.borrowed_sentences()]
    parts = list(
        checking.labelled_parts(judge, [one for one in sentences if one.source.split == "calibration"])
    )

    def fitted(
        head: str, group: Sequence[str], features: Callable[[str, Labelled, list[Labelled]], Features]
    ) -> Fit:
        """Whether the part's label is in the group, where its example settles that."""
        within = (
            ((words, *found), {one in group for one in getattr(label, head)})
            for _, words, label, *found in parts
        )
        return Fit([Sample(features(*given), *right) for given, right in within if len(right) == 1])

    keeping = fitted(
        "kind",
        WORTH_KEEPING,
        signs.features_of_keeping,
    )
    secret = fitted(
        "level", ["secret"], lambda words, found, _: signs.features_of_level(words, found.levels, "secret")
    )
    private = fitted(
        "level",
        ["secret", "private"],
        lambda words, found, _: signs.features_of_level(words, found.levels, "private"),
    )
    borrows = Fit(list(_borrowings(judge)))
    return {
        "keeping": keeping.decision("keeping", {"act": 0.5}),
        "secret": secret.decision("secret", {"act": 0.5}),
        "private": private.decision("private", {"act": private.at_false_alarms(TAKEN_FOR_PRIVATE)}),
        "borrows": borrows.decision("borrows", {"act": BORROWS, "ask": 0.5}),
    }


def _borrowings(judge: Judge) -> Iterator[Sample]:
    cases = [
        (one.earlier, one.later, bool(one.needed))
        for one in corpus.fragments()
        if one.source.split == "calibration"
    ]
    for life in replaying.calibration_lives():
        for earlier, later in pairwise(life.statements):
            lead, joint, words = later.rpartition(JOINT)
            if not joint or lead in earlier:
                cases.append((earlier, words, bool(joint)))
    for earlier, later, is_needed in cases:
        kinds = judge.parts(later)[0].kinds
        is_question = max(kinds, key=kinds.__getitem__) in QUESTIONS
        yield Sample(
            borrowing.features(judge.needs(earlier, later), later, is_question=is_question), is_needed
        )
