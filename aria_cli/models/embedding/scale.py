"""Puts any model's cosines on one scale, so that one set of relevance floors serves them all.

The scale is that of the default model. Models differ in how high a cosine comes by chance (0.2 for one, 0.8
for another) and in what they give to a question and its answer; those two points fix a straight line.
"""

from dataclasses import dataclass

from aria_cli.language.phrases import table
from aria_cli.models.embedding.embedder import DEFAULT_MODELS, Choice, Embedder, Matrix


@dataclass(frozen=True, slots=True)
class Scale:
    chance: float
    related: float
    multilingual: bool

    def common(self, cosine: Matrix) -> Matrix:
        """What the default model would give to a pair that is as closely related."""
        stretch = (DEFAULT.related - DEFAULT.chance) / max(self.related - self.chance, 0.02)
        return (DEFAULT.chance + (cosine - self.chance) * stretch).clip(-1, 1).astype(cosine.dtype)


DEFAULT = Scale(0.2, 0.473, multilingual=False)
# The multilingual model is set a little stricter than it measures: it takes any two questions to be alike.
KNOWN = {
    DEFAULT_MODELS["onnx"]: DEFAULT,
    DEFAULT_MODELS["sentence-transformers"]: Scale(0.26, 0.5, multilingual=True),
}


def scale_of(choice: Choice, embedder: Embedder) -> Scale:
    """The scale set for a supported model, else one measured on a few questions and their answers."""
    if choice.model in KNOWN and not (choice.query_prefix or choice.text_prefix):
        return KNOWN[choice.model]
    return measure(choice, embedder)


def measure(choice: Choice, embedder: Embedder) -> Scale:
    import numpy as np

    pairs = table("probes", "en")["pairs"]
    answers = embedder.embed([choice.text_prefix + answer for _, answer in pairs])

    def levels(questions: list[str]) -> tuple[float, float]:
        cosines = embedder.embed([choice.query_prefix + question for question in questions]) @ answers.T
        unrelated = cosines[~np.eye(len(questions), dtype=bool)]
        return float(unrelated.mean() + 2 * unrelated.std()), float(cosines.diagonal().mean())

    chance, related = levels([question for question, _ in pairs])
    foreign = [levels(table("probes", language)["questions"]) for language in ("de", "zh")]
    multilingual = all(high - low > 0.4 * (related - chance) for low, high in foreign)
    return Scale(round(chance, 3), round(related, 3), multilingual)
