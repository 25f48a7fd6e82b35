"""A damaged model heals and never judges, downloads leave no litter, and the hub's refusals are told."""

import hashlib
import os
import shutil

import pytest
from filelock import FileLock

from aria_cli import Listener
from aria_cli.models import hub, integrity
from aria_cli.models.embedding import loading as embedders
from aria_cli.models.embedding import onnx
from aria_cli.models.embedding.embedder import DEFAULT_MODELS, Choice
from aria_cli.models.judge import assembling, base, loading
from tests.support.serving import serving

DEFAULT = Choice("onnx", DEFAULT_MODELS["onnx"], "", "")
DATA = b"weights" * 1_000
DIGEST = hashlib.sha256(DATA).hexdigest()


def zero(path):
    with path.open("r+b") as file:
        file.seek(path.stat().st_size // 3 + 70_000)
        file.write(bytes(2_000))


@pytest.fixture
def served(tmp_path, monkeypatch):
    """An empty cache, and a hub that gives these bytes, or this status, for each name of a file."""
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    monkeypatch.delenv("HF_HUB_OFFLINE", raising=False)
    embedders.load(DEFAULT, "", Listener())
    files = dict(
        zip(
            (onnx.TOKENIZER, onnx.WEIGHTS[0]),
            (one.read_bytes() for one in onnx.find(DEFAULT.model)),
            strict=True,
        )
    )

    def answer(path, _):
        found = files.get(path.partition("/resolve/")[2].partition("/")[2], 404)
        if isinstance(found, int):
            return found, {}, b""
        return 200, {"ETag": f'"{hashlib.sha256(found).hexdigest()}"', "X-Repo-Commit": "a" * 40}, found

    with serving(answer) as url:
        monkeypatch.setenv("HF_ENDPOINT", url)
        monkeypatch.setenv("HF_HUB_CACHE", str(tmp_path / "hub"))
        monkeypatch.setattr("huggingface_hub.constants.ENDPOINT", url)
        monkeypatch.setattr(
            "huggingface_hub.constants.HUGGINGFACE_CO_URL_TEMPLATE",
            url + "/{repo_id}/resolve/{revision}/{filename}",
        )
        yield files


def fetch():
    return hub.pinned("some/model", "a" * 40, "model.bin", DIGEST, Listener())


def test_a_damaged_download_is_fetched_again(served):
    served["model.bin"] = DATA
    fetch().write_bytes(DATA[:100])
    assert fetch().read_bytes() == DATA


def test_a_file_that_arrives_damaged_is_not_kept(served):
    served["model.bin"] = DATA[:100]
    with pytest.raises(hub.DownloadError, match="arrived damaged"):
        fetch()
    served["model.bin"] = DATA
    assert fetch().read_bytes() == DATA


def test_a_killed_downloads_remains_are_cleared_and_a_running_ones_are_not(served, tmp_path):
    served["model.bin"] = DATA
    (blobs := tmp_path / "hub/models--some--model/blobs").mkdir(parents=True)
    for name in "killed", "running":
        (blobs / f"{name}.1a2b.incomplete").write_bytes(DATA)

    with FileLock(tmp_path / "hub/.locks/models--some--model/running.lock"):
        fetch()

    assert [path.name for path in blobs.glob("*.incomplete")] == ["running.1a2b.incomplete"]


@pytest.mark.parametrize(
    ("status", "told"), [(403, "403 Forbidden"), (503, "503 Service"), (404, "found no")]
)
def test_the_hubs_answer_is_told(served, status, told):
    served["config.json"] = served["model.bin"] = status
    with pytest.raises(hub.DownloadError, match=told):
        fetch()


def test_an_embedder_is_not_used_without_a_file_that_the_hub_only_refused(served):
    served["1_Pooling/config.json"] = 403
    with pytest.raises(embedders.EmbeddingError, match="403"):
        embedders.load(DEFAULT, "", Listener())


def test_a_damaged_embedder_heals(served):
    embedders.load(DEFAULT, "", Listener())
    assert not embedders.discard_damaged(DEFAULT)
    zero(onnx.find(DEFAULT.model)[1])

    embedders.load(DEFAULT, "", Listener())

    assert onnx.find(DEFAULT.model)[1].read_bytes() == served[onnx.WEIGHTS[0]]


def test_doctor_names_a_damaged_base(served, cli):
    path = hub.pinned_path(base.MODEL, base.COMMIT, "model.safetensors")
    path.parent.mkdir(parents=True)
    path.write_bytes(b"cut short")
    assert "damaged (model.safetensors)" in " ".join(cli("doctor").out.split()) and not path.exists()


@pytest.fixture
def own_judge(tmp_path, monkeypatch):
    """The folder of a copy of the judge, which a test may damage. Making it again only copies it."""
    loading.load(Listener())
    real = loading._folder(loading.TRAINED)
    monkeypatch.setattr(hub, "assets", lambda _: tmp_path / "assets")
    monkeypatch.setattr(assembling, "_write", lambda _, folder, __: shutil.copytree(real, folder))
    loading.load(Listener())
    yield loading._folder(loading.TRAINED)
    loading._opened.cache_clear()
    shutil.rmtree(tmp_path / "assets")


def test_a_damaged_judge_is_made_again_before_it_judges(own_judge, cli):
    sound = integrity.checksums([own_judge / assembling.WEIGHTS])
    zero(own_judge / assembling.WEIGHTS)
    killed, unused, used = (own_judge.with_name(name) for name in ("tmp1a2b", "judge-1", "judge-2"))
    for folder in killed, unused, used:
        folder.mkdir()
    os.utime(unused, (0, 0))

    assert "damaged, so aria makes them again" in cli("remember", "I live in Berlin").err

    assert integrity.checksums([own_judge / assembling.WEIGHTS]) == sound
    assert [folder.exists() for folder in (killed, unused, used)] == [False, False, True]


def test_a_start_reads_no_unchanged_file_and_doctor_finds_damage_that_left_no_trace(
    own_judge, cli, monkeypatch
):
    monkeypatch.setattr(integrity, "_stamps", lambda _: b"the same")
    assert assembling.is_sound(own_judge)
    zero(own_judge / assembling.WORDS)
    assert assembling.is_sound(own_judge)

    findings = [one["text"] for one in cli("doctor", "--json").json["findings"] if one["check"] == "judge"]

    assert "damaged" in findings[0] and findings[1] == "It is ready."
    assert assembling.is_sound(own_judge, afresh=True)
