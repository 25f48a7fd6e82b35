"""The shipped judge computes what was trained: the same pieces, and in 8 bits nearly the same numbers."""

import numpy as np
import pytest
from tokenizers import Tokenizer

from aria_cli import Listener
from aria_cli.models import hub
from aria_cli.models.judge import assembling, base, loading
from aria_cli.models.judge.encoding import Encoder
from training import corpus


@pytest.fixture(scope="module")
def fetched():
    weights, *vocabulary = base.fetch(Listener())
    return weights, Encoder(*vocabulary)


def test_texts_are_cut_into_the_pieces_that_the_real_tokenizer_gives(fetched):
    real = Tokenizer.from_file(str(hub.pinned_path(base.MODEL, base.COMMIT, "tokenizer.json")))
    # aria reads a curly apostrophe as a plain one, and keeps each character in its place.
    texts = [one.text for one in corpus.sentences() if one.source.language != "zh"][::10]
    texts = [text for text in texts if len(text) < 300 and not set(text) & set("’…")]
    differing = [text for text in texts if fetched[1].encode("sentence", text).ids != real.encode(text).ids]
    assert len(texts) > 500
    assert len(differing) <= len(texts) / 200, differing


def test_eight_bits_give_nearly_the_vectors_of_floats(fetched):
    torch = pytest.importorskip("torch")
    from training.network import Network

    weights, encoder = fetched
    network, judge = Network(weights).eval(), loading.load(Listener())
    with np.load(loading.TRAINED / assembling.ADAPTER) as adapter:
        network.load_state_dict({name: torch.from_numpy(adapter[name]).float() for name in adapter})
    cosines = []
    for change in [one for one in corpus.changes() if one.source.split == "test"][::20]:
        encoded = encoder.encode("change", change.later, change.earlier)
        with torch.inference_mode():
            floats = network(torch.tensor([encoded.ids]), torch.tensor([encoded.marks]))[0]
        cosines.append(
            float(torch.cosine_similarity(floats, torch.from_numpy(judge.vectors(encoded))).mean())
        )
    assert np.mean(cosines) > 0.98
    assert min(cosines) > 0.9
