"""The scripts that remake the published figures. Each suite here has cases that aria must fail."""

import gzip
import json

import numpy as np
import pytest

from aria_cli.understanding import decisions
from benchmarks.quality import with_model
from benchmarks.quality.__main__ import main as score
from tests.support.model_server import CUT
from training import ranking

SISTER = "My sister Ana lives in Porto"
TOLD = [SISTER, "I keep my passport in the blue drawer", "The boiler was serviced by Hartmann"]


def conversations():
    messages = [
        {
            "id": f"m{at}",
            "conversation": f"c{at}",
            "role": "user",
            "content": text,
            "time": "2026-01-05T10:00Z",
        }
        for at, text in enumerate(TOLD)
    ]
    evidence = {"where does my sister live?": ["m0"], "who serviced the boiler?": ["m2", "lost"], "?": ["m1"]}
    questions = [
        {"text": text, "asked": "2026-02-01T10:00Z", "evidence": ids, "category": "fact"}
        for text, ids in evidence.items()
    ]
    return {"task": "messages", "stores": [{"messages": messages, "questions": questions}]}


def life(language, must):
    ask = {"day": "2026-01-06", "ask": ["where does my sister live?"], "kind": "fact", "must": must}
    return {"name": "Ada", "language": language, "steps": [{"day": "2026-01-05", "remember": SISTER}, ask]}


def write(path, suite):
    text = json.dumps(suite).encode()
    path.write_bytes(gzip.compress(text) if path.suffix == ".gz" else text)
    return str(path)


def test_an_entry_at_another_time_or_with_a_repeat_too_many_is_a_miss(tmp_path, capsys):
    entries = [
        ["remind me to ring the bank tomorrow at 3pm", ["2026-03-05T15:00"]],
        ["remind me to ring the bank tomorrow at 3pm", ["2026-03-05"]],
        ["remind me to ring the bank every friday", ["2026-03-06", "2026-03-13"]],
        ["remind me to ring the bank every friday", ["2026-03-06"]],
    ]
    questions = ["is the bank open tomorrow?", "remind me to ring the bank"]
    score([write(tmp_path / "agenda.json", {"task": "agenda", "entries": entries, "questions": questions})])
    assert capsys.readouterr().out.split()[1:] == [
        "ignored=0.500",
        "right.chat=0.500",
        "right.remember=0.500",
    ]


def test_a_secret_that_goes_out_and_a_fact_that_stays_in_are_misses(tmp_path, capsys, judge):
    judge.reads("warfarin", "health", level="private")
    suite = {"secret": ["My PIN is 4821", SISTER], "private": ["I take warfarin"], "ordinary": ["warfarin"]}
    score([write(tmp_path / "levels.json", {"task": "levels", **suite})])
    assert capsys.readouterr().out.split()[1:] == [
        "passed.ordinary=0.000",
        "withheld.private=1.000",
        "withheld.secret=0.500",
        "withheld.secret_with_private=0.500",
    ]


@pytest.fixture
def sister(judge):
    judge.accepts("where does my sister", "lives in")
    judge.accepts("lives in", SISTER, stance="yes")


def test_a_sound_reply_that_is_refused_is_a_miss(tmp_path, capsys, sister):
    cases = [["where does my sister live?", f"She lives in {town}."] for town in ("Porto", "Braga")]
    person = {"notes": [SISTER], "sound": cases, "unsound": cases[1:]}
    score([write(tmp_path / "replies.json", {"task": "replies", "people": [person]})])
    assert capsys.readouterr().out.split()[1:] == [
        "asked=1.000",
        "sound.stands=0.500",
        "unsound.refused=1.000",
    ]


def test_a_models_replies_are_recorded_and_replayed(tmp_path, capsys, sister, other_model):
    arguments = [
        write(tmp_path / "ada.json", life("en", [["Porto"]])),
        "--replies",
        str(tmp_path / "said.json"),
    ]
    with pytest.raises(SystemExit, match="no reply"):
        with_model.main(arguments)
    other_model.reply = [b'{"message": {"content": "She lives in Porto."}, "done": true}', CUT]
    with_model.main([*arguments, "--model", "stub", "--url", other_model.url])
    with_model.main(arguments)
    live, replayed = capsys.readouterr().out.splitlines()
    assert live == replayed and "model.right=1.000" in live and "model.wrote=1.000" in live
    assert len(other_model.requests) == 1


def test_a_claim_that_outlasts_its_days_is_a_miss(tmp_path, capsys):
    cases = [[SISTER, ["2026-03-05"], []], [SISTER, ["2026-03-05"], ["2026-03-06"]]]
    score([write(tmp_path / "days.json", {"task": "validity", "cases": cases}), "--misses"])
    miss, line = capsys.readouterr().out.splitlines()
    assert miss == f"miss right: {SISTER} (on 2026-03-06)"
    assert line.endswith("right=0.500")


@pytest.mark.parametrize(("options", "figure"), [([], "right"), (["--prompts"], "prompted")])
def test_the_lives_in_a_folder_share_their_figures(tmp_path, capsys, options, figure):
    write(tmp_path / "a.json", life("en", [["Oporto", "porto"]]))
    write(tmp_path / "b.json", life("en", [["Porto"], ["Portugal"]]))
    write(tmp_path / "c.json", life("de", [["Porto"]]))
    score([str(tmp_path), *options])
    (line,) = capsys.readouterr().out.splitlines()
    assert {f"{figure}=0.500", f"de.{figure}=1.000"} <= set(line.split())


def test_both_scripts_give_the_shipped_weights_the_same_figure(tmp_path, capsys):
    suite = write(tmp_path / "talks.json.gz", conversations())
    score([suite])
    ranking.main([suite, "--folds", "2"])
    scored, fitted, weights = capsys.readouterr().out.splitlines()
    assert "recall10=0.500" in scored
    assert "shipped=0.500" in fitted
    assert json.loads(weights).keys() == decisions.decision("ranking").weights.keys()


def test_the_fit_recovers_the_weights_that_chose_the_evidence():
    dice = np.random.default_rng(1)
    true = np.linspace(-2, 2, len(ranking.FITTED))
    ids = np.array([str(at) for at in range(20)])
    examples = []
    for values in dice.random((1_000, len(ids), len(true))):
        chosen = ids[np.argmax(values @ true + dice.gumbel(size=len(ids)))]
        examples.append(ranking.Example(values, np.zeros(20), np.ones(20, bool), ids, [chosen], 0))
    assert ranking.fit(examples) == pytest.approx(true, abs=0.4)


@pytest.mark.parametrize("content", ["{", "[]", '{"task": "juggling"}'])
@pytest.mark.parametrize("script", [score, ranking.main])
def test_a_file_that_is_no_suite_is_named(tmp_path, capsys, script, content):
    (tmp_path / "odd.json").write_text(content)
    with pytest.raises(SystemExit, match="2"):
        script([str(tmp_path / "odd.json")])
    assert "odd.json" in capsys.readouterr().err
