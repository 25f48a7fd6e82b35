"""Embedding back ends, changing between them, and doing without."""

import json
import subprocess
import sys
import threading
import zlib

import numpy as np
import pytest

from aria_cli import Aria, AriaError
from aria_cli.language.tokens import terms
from aria_cli.listener import Listener
from aria_cli.models.embedding import loading, onnx, scale
from aria_cli.models.embedding.embedder import DEFAULT_MODELS, Choice, Embedder, EmbeddingError
from aria_cli.store import index, items
from tests.support.serving import serving

CLOSED = "http://127.0.0.1:9"
DEFAULT = Choice("onnx", DEFAULT_MODELS["onnx"], "", "")


def texts(hits):
    return [hit.text for hit in hits]


def configure(home, **embedding):
    home.mkdir(exist_ok=True)
    lines = [f"{name} = {json.dumps(value)}" for name, value in embedding.items()]
    (home / "config.toml").write_text("\n".join(["[embedding]", *lines]))


class StubOllama:
    """Serves models named like "a-8", of that many dimensions, which hash a text's words."""

    def __init__(self):
        self.digest = "1" * 64
        self.embedded = []
        self.reply = None

    def __call__(self, path, body):
        if path == "/api/tags":
            names = ("a-8:latest", "b-12:latest", "c-12:latest")
            return (
                200,
                {},
                json.dumps({"models": [{"name": n, "digest": self.digest} for n in names]}).encode(),
            )
        self.embedded += body["input"]
        rows = [self.vector(body["model"], text) for text in body["input"]]
        return 200, {}, self.reply or json.dumps({"embeddings": rows}).encode()

    def vector(self, model, text):
        seeds = [zlib.crc32(f"{model} {term}".encode()) for term in terms(text) or [""]]
        return sum(np.random.default_rng(s).standard_normal(int(model[2:])) for s in seeds).tolist()


@pytest.fixture
def ollama(monkeypatch):
    stub = StubOllama()
    with serving(stub) as url:
        monkeypatch.setenv("OLLAMA_HOST", url)
        yield stub


@pytest.fixture
def model_files():
    loading.load(DEFAULT, "", Listener())
    return dict(zip((onnx.TOKENIZER, onnx.WEIGHTS[0]), onnx.find(DEFAULT.model), strict=True))


@pytest.fixture
def no_model(model_files, tmp_path, monkeypatch):
    """An empty cache, and a hub that cannot be reached."""
    monkeypatch.setenv("HF_HUB_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("HF_ENDPOINT", CLOSED)
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    monkeypatch.delenv("HF_HUB_OFFLINE", raising=False)


@pytest.mark.parametrize(("first", "second"), [("a-8", "b-12"), ("b-12", "c-12")])
def test_changing_the_embedder_loses_nothing_and_never_mixes_vectors(judge, cli, home, ollama, first, second):
    def found(word):
        return cli("recall", word, "--json").json[0]["text"]

    def status():
        with Aria.open(home) as aria:
            return aria._store.vectors.status()

    configure(home, backend="ollama", model=first)
    cli("remember", "My bicycle is orange")
    configure(home, backend="ollama", model=second)
    ollama.embedded.clear()
    assert cli("remember", "My kayak is yellow").code == 0

    assert (found("bicycle"), found("kayak")) == ("My bicycle is orange", "My kayak is yellow")
    assert "aria reindex" in cli("recall", "kayak").err
    assert (status().fingerprint.model, status().embedded, status().missing) == (first, 1, 1)

    assert cli("reindex", "--json").json == {"items": 2, "embedded": 2, "model": second}

    assert {"My bicycle is orange", "My kayak is yellow"} <= set(ollama.embedded)
    assert (status().fingerprint.model, status().fingerprint.dimension, status().missing) == (second, 12, 0)
    assert (found("bicycle"), found("kayak")) == ("My bicycle is orange", "My kayak is yellow")
    assert cli("recall", "kayak").err == ""


def test_new_weights_or_prefixes_under_the_same_name_are_another_embedder(judge, cli, home, ollama):
    configure(home, backend="ollama", model="a-8")
    cli("remember", "My bicycle is orange")
    ollama.digest = "2" * 64
    assert "aria reindex" in cli("recall", "bicycle").err
    cli("reindex")
    configure(home, backend="ollama", model="a-8", query_prefix="Q: ", text_prefix="T: ")
    assert "aria reindex" in cli("recall", "bicycle").err
    cli("reindex")
    cli("recall", "bicycle")
    assert {"T: My bicycle is orange", "Q: bicycle"} <= set(ollama.embedded)


@pytest.mark.parametrize(
    "reply", [b"<html>", b"{}", b'{"embeddings": []}', b'{"embeddings": [[NaN]]}', b"[1]"]
)
def test_an_embedder_that_answers_nonsense_costs_no_memory(judge, cli, home, ollama, reply):
    configure(home, backend="ollama", model="a-8")
    ollama.reply = reply
    assert "keywords" in cli("remember", "My bicycle is orange").err
    assert "orange" in cli("recall", "bicycle").out
    assert cli("reindex").code == 1


def test_reindex_with_a_model_that_cannot_be_had_keeps_the_old_vectors(judge, cli, home, ollama):
    cli("remember", "I drive a Skoda")
    configure(home, backend="ollama", model="absent")
    failed = cli("reindex")
    assert failed.code == 1
    assert "ollama pull absent" in failed.err
    configure(home)
    assert "Skoda" in cli("recall", "what car do I have?").out


def test_an_interrupted_reindex_goes_on_where_it_stopped(judge, aria, said, monkeypatch):
    said("2026-01-01", *(f"Crate {number} holds apples." for number in range(30)))
    monkeypatch.setattr("aria_cli.store.vectors.BATCH_ITEMS", 10)

    def interrupt(task, done, total):
        if done > total / 2 and done != total:
            raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(aria._store.listener, "progress", interrupt)
        aria.reindex()

    assert index.check(aria._store) == []
    done = aria.reindex()
    assert (done.items, done.embedded) == (30, 10)


def test_check_finds_a_damaged_index_and_reindex_mends_it(judge, aria):
    for text in ("I keep bees", "My bike is orange"):
        aria.remember(text)
    store = aria._store
    store.run("UPDATE keywords SET terms = 'wasp' WHERE rowid = 1; DELETE FROM vectors WHERE item = 1")
    store.run("INSERT INTO keywords (rowid, terms) VALUES (99, 'stray'); DELETE FROM sketches")
    assert len(index.check(store)) == 4

    aria.reindex()

    assert index.check(store) == []
    assert texts(aria.recall("bees")) == ["I keep bees"]


def test_text_that_changes_while_it_is_embedded_leaves_no_vector_of_the_old_words(
    judge, aria, home, monkeypatch
):
    aria.remember("I keep bees")
    with aria._store.write():
        item = items.add(aria._store, "message", "My diagnosis is lupus.", role="user")
    real = Embedder.embed

    def embed_while_another_forgets(self, given):
        with Aria.open(home) as other, other._store.write():
            items.rewrite(other._store, item, "Good morning.")
        return real(self, given)

    monkeypatch.setattr(Embedder, "embed", embed_while_another_forgets)
    assert aria._store.vectors.fill() == 0
    assert aria._store.vectors.status().missing == 1


def test_a_forgotten_items_vectors_leave_the_files_bytes(judge, aria, cli, home):
    claim = aria.remember("My diagnosis is lupus")
    aria.remember("I keep bees")
    [(data, bits)] = aria._store.run(
        "SELECT data, bits FROM vectors JOIN sketches USING (item) WHERE item = 1"
    )
    aria.close()

    def held():
        return [any(part in file.read_bytes() for file in home.iterdir()) for part in (data, bits)]

    assert held() == [True, True]
    assert cli("forget", claim.id, "--yes").code == 0
    assert held() == [False, False]


def test_without_a_network_aria_says_so_once_and_catches_up_later(
    process, no_model, model_files, monkeypatch
):
    first = process("remember", "I drive a green Skoda")
    assert first.code == 0
    assert "keywords" in first.err
    by_word = process("recall", "Skoda")
    assert ("Skoda" in by_word.out, by_word.err) == (True, "")
    assert process("recall", "what car do I have?", "--json").json == []

    def hub(path, _):
        name = path.partition("/resolve/")[2].partition("/")[2]
        if name not in model_files:
            return 404, {"X-Error-Code": "EntryNotFound"}, b""
        headers = {"ETag": f'"{zlib.crc32(name.encode())}"', "X-Repo-Commit": "a" * 40}
        return 200, headers, model_files[name].read_bytes()

    with serving(hub) as url:
        monkeypatch.setenv("HF_ENDPOINT", url)
        assert process("reindex").code == 0
    monkeypatch.setenv("HF_ENDPOINT", CLOSED)
    assert "Skoda" in process("recall", "what car do I have?").out


def test_vectors_are_filled_unasked_once_the_model_is_there(cli, model_files, no_model, monkeypatch):
    cli("remember", "I drive a green Skoda")
    assert cli("recall", "what car do I have?", "--json").json == []
    monkeypatch.setenv("HF_HUB_CACHE", str(model_files[onnx.TOKENIZER].parents[3]))
    assert "Skoda" in cli("recall", "what car do I have?").out


def test_a_slow_failure_is_not_repeated_by_every_command(cli, clock, no_model, monkeypatch):
    tries = []

    def hang(model):
        tries.append(model)
        threading.Event().wait(0.6)
        raise EmbeddingError("There is no connection.")

    monkeypatch.setattr(onnx.hub, "require_hub", hang)
    cli("remember", "I keep bees")
    assert "bees" in cli("recall", "bees").out
    assert len(tries) == len(set(tries)) == 2  # the embedder and the judge
    clock.advance(hours=2)
    cli("recall", "bees")
    assert len(tries) == 3


def test_a_model_can_be_a_folder_and_a_damaged_one_is_named(judge, home, tmp_path, model_files, notices):
    folder = tmp_path / "model"
    (folder / "onnx").mkdir(parents=True)
    for name, file in model_files.items():
        (folder / name).write_bytes(file.read_bytes())
    configure(home, model=str(folder))
    with Aria.open(home) as aria:
        aria.remember("I drive a green Skoda")
        assert aria.recall("what car do I have?")
        assert aria.recall("how tall is Mount Everest?") == []

    (folder / onnx.WEIGHTS[0]).write_bytes(b"cut short")
    with Aria.open(home, listener=notices) as aria:
        assert aria.recall("Skoda")
        with pytest.raises(AriaError, match="damaged"):
            aria.reindex()
    assert str(folder) in notices.heard[0]


def test_the_default_scale_is_the_measured_one():
    measured = scale.measure(DEFAULT, loading.load(DEFAULT, "", Listener()))
    assert measured.chance == pytest.approx(scale.DEFAULT.chance, abs=0.01)
    assert measured.related == pytest.approx(scale.DEFAULT.related, abs=0.01)
    assert not measured.multilingual


def test_floors_are_derived_for_a_model_whose_cosines_are_all_high(judge, home):
    real = loading.load(DEFAULT, "", Listener())

    def crowded(path, body):
        if path == "/api/tags":
            return 200, {}, b'{"models": [{"name": "crowded", "digest": "1"}]}'
        rows = [[*row, 2.0] for row in real.embed(body["input"]).tolist()]  # no cosine is much below 0.8
        return 200, {}, json.dumps({"embeddings": rows}).encode()

    with serving(crowded) as url:
        configure(home, backend="ollama", model="crowded", url=url)
        with Aria.open(home) as aria:
            aria.remember("I drive a green Skoda")
            assert aria.recall("what car do I have?")
            assert aria.recall("how tall is Mount Everest?") == []


def test_a_multilingual_model_finds_across_languages(judge, home):
    pytest.importorskip("sentence_transformers")
    configure(home, backend="sentence-transformers")
    with Aria.open(home) as aria:
        for text in ("My sister lives in Porto", "Ich habe Angst vor Hunden", "我对花生过敏"):
            aria.remember(text)
        assert texts(aria.recall("Wo wohnt meine Schwester?")) == ["My sister lives in Porto"]
        assert aria.recall("am I afraid of dogs?")[0].text == "Ich habe Angst vor Hunden"
        assert aria.recall("can I eat peanuts?")[0].text == "我对花生过敏"
        assert aria.recall("珠穆朗玛峰有多高？") == aria.recall("how do I reverse a list in Python?") == []


def test_the_real_ollama_embeds(judge, cli, home, real_ollama):
    configure(home, backend="ollama", model="smollm2")  # a chat model, but Ollama embeds with those too
    assert cli("remember", "My bicycle is orange").err == ""
    assert "orange" in cli("recall", "bicycle").out
    with Aria.open(home) as aria:
        status = aria._store.vectors.status()
    assert (status.fingerprint.backend, status.fingerprint.dimension, status.embedded) == ("ollama", 576, 1)
    configure(home, backend="ollama", model="absent")
    assert "ollama pull absent" in cli("reindex").err


def test_commands_import_only_what_they_need(judge, cli, command):
    cli("remember", "I keep bees")

    def imported(*arguments):
        done = subprocess.run(
            [sys.executable, "-X", "importtime", *command[1:], *arguments], capture_output=True, text=True
        )
        assert "bees" in done.stdout
        return {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}

    assert not imported("memories", "list") & {"numpy", "onnxruntime"}
    assert imported("recall", "bees") & {"onnxruntime", "huggingface_hub", "httpx", "torch"} == {
        "onnxruntime"
    }
