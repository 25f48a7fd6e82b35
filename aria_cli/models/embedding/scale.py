"""Puts any model's cosines on one scale, so that one set of relevance floors serves them all.

The scale is that of the default model. Models differ in what they give to texts that have nothing in common
(0.0 for one, 0.7 for another) and to a question and its answer; those two points fix a straight line.
"""

from dataclasses import dataclass

from aria_cli.language.phrases import table
from aria_cli.models.embedding.embedder import DEFAULT_MODELS, Choice, Embedder, Matrix


@dataclass(frozen=True, slots=True)
class Scale:
    unrelated: float
    related: float
    multilingual: bool

    def common(self, cosine: Matrix) -> Matrix:
        """What the default model would give to a pair that is as closely related."""
        stretch = (DEFAULT.related - DEFAULT.unrelated) / max(self.related - self.unrelated, 0.05)
        return (DEFAULT.unrelated + (cosine - self.unrelated) * stretch).astype(cosine.dtype)


DEFAULT = Scale(0.043, 0.473, multilingual=False)
KNOWN = {
    DEFAULT_MODELS["onnx"]: DEFAULT,
    DEFAULT_MODELS["sentence-transformers"]: Scale(0.028, 0.452, multilingual=True),
}


def scale_of(choice: Choice, embedder: Embedder) -> Scale:
    """The scale set for a supported model, else one measured on a few questions and their answers."""
    if choice.model in KNOWN and not (choice.query_prefix or choice.text_prefix):
        return KNOWN[choice.model]
    return measure(choice, embedder)


def measure(choice: Choice, embedder: Embedder) -> Scale:
    pairs = table("probes", "en")["pairs"]
    answers = embedder.embed([choice.text_prefix + answer for _, answer in pairs])

    def levels(questions: list[str]) -> tuple[float, float]:
        cosines = embedder.embed([choice.query_prefix + question for question in questions]) @ answers.T
        related = float(cosines.trace())
        return (float(cosines.sum()) - related) / (cosines.size - len(questions)), related / len(questions)

    unrelated, related = levels([question for question, _ in pairs])
    foreign = [levels(table("probes", language)["questions"]) for language in ("de", "zh")]
    multilingual = all(high - low > 0.5 * (related - unrelated) for low, high in foreign)
    return Scale(round(unrelated, 3), round(related, 3), multilingual)
