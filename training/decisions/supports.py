"""Whether a source supports a sentence of a chat model's."""

from aria_cli.listener import Listener
from aria_cli.models.judge import loading
from aria_cli.understanding import support
from aria_cli.understanding.decisions import Decision
from training import corpus
from training.regression import Fit, Sample

OVERRULES_RIGHTLY = 0.95


def fit() -> dict[str, Decision]:
    cases = [
        (one.text, text, one.stance(text) == "yes")
        for one in corpus.questions()
        if one.label is None and one.source.split == "calibration"
        for text in [*one.answers, *one.others]
        if text in one.answers or support.shared_words(one.text, text)  # aria tries only the closest
    ]
    stances = loading.load(Listener()).stances([case[:2] for case in cases])
    fitted = Fit(
        [
            Sample(support.features(sentence, text, stance), right)
            for (sentence, text, right), stance in zip(cases, stances, strict=True)
        ]
    )
    thresholds = {"act": 0.5, "overrule": OVERRULES_RIGHTLY}
    return {"supports": fitted.decision("supports", thresholds)}
