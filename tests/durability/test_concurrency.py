import json
import subprocess

FACTS = [
    "My bicycle is orange",
    "I keep bees",
    "The boiler is serviced in autumn",
    "My sister lives in Porto",
    "I play the oboe",
    "The ferry leaves from pier nine",
    "I collect stamps from Peru",
    "Our wifi is called Thistle",
]


def test_eight_writers_a_reader_and_an_import_share_a_new_store(command, cli, tmp_path):
    records = [
        {"id": n, "conversation": n // 20, "role": "user", "content": f"Parcel {n}", "time": "2025-01-05"}
        for n in range(1500)
    ]
    (tmp_path / "log.jsonl").write_text("\n".join(map(json.dumps, records)))
    lines = [["import", tmp_path / "log.jsonl"], ["recall", "bees"], *(["remember", fact] for fact in FACTS)]

    running = [
        subprocess.Popen([*command, *line], stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)
        for line in lines
    ]
    errors = [process.communicate(timeout=300)[1] for process in running]

    assert [process.returncode for process in running] == [0] * len(lines), errors
    assert "locked" not in "".join(errors)
    assert sorted(claim["text"] for claim in cli("memories", "list", "--json").json) == sorted(FACTS)
    assert cli("stats", "--json").json["messages"] == len(records)
    assert cli("doctor").code == 0
