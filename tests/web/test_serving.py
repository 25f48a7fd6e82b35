"""What `aria browse` serves, and to whom."""

import socket
import threading
import time

import pytest

from aria_cli.errors import AriaError
from aria_cli.store import items
from aria_cli.web.jobs import Jobs


def finished(site):
    while (job := site.get("job").json())["running"]:
        time.sleep(0.05)
    return job


def test_only_the_page_with_its_token_is_served(site, browse, aria):
    other = browse()
    assert other.token != site.token
    page = site.http.get(site.address)
    assert page.status_code == 200 and "set-cookie" not in page.headers
    assert "default-src 'none'" in page.headers["content-security-policy"]
    assert "unsafe" not in page.headers["content-security-policy"]
    assert page.headers["cache-control"] == "no-store"
    assert (
        site.http.get(f"/{site.token}/static/main.js").headers["content-type"].startswith("text/javascript")
    )

    for path in (
        "/", "/?token=", "/?token=é", f"/?token={other.token}", f"/?token={site.token[:-1]}", "/favicon.ico",
        "/static/main.js", "/api/tree?id=root", f"/{other.token}/static/main.js", f"/{site.token}x/api/state",
    ):  # fmt: skip
        assert site.http.get(path).status_code == 403, path

    for headers in ({"host": f"aria.example:{site.port}"}, {"origin": other.origin}, {"origin": "null"}):
        assert site.http.get(site.address, headers=headers).status_code == 403, headers
    for headers in ({}, {"origin": other.origin}):
        sent = site.http.post(f"/{site.token}/api/remember", json={"text": "I keep bees"}, headers=headers)
        assert sent.status_code == 403
    assert aria.claims() == []
    assert site.post("remember", json={"text": "I keep bees"}).status_code == 200


def test_get_changes_nothing_and_sends_no_vectors(aria, site):
    claim = aria.remember("I keep bees")
    aria.remember("I sell honey at the market")
    before = aria._store.value("PRAGMA data_version")

    for name in (
        "state",
        "options",
        "tree",
        "neighbours",
        "claims",
        "claim",
        "proposals",
        "journal",
        "maintenance",
        "upkeep",
    ):
        assert site.get(name, id=claim.id, status="all", limit=5).status_code == 200, name
    for name in ("remember", "claim/step", "claim/correct", "forget", "dream", "reindex", "upload"):
        assert site.get(name, id=claim.id, step="suspend", text="I keep ants").status_code == 405, name

    assert aria._store.value("PRAGMA data_version") == before
    [near] = site.get("neighbours", id=claim.id).json()
    assert set(near) == {"node", "similarity"} and 0.2 < near["similarity"] < 1
    assert not any(isinstance(value, list) for value in near["node"].values())


def test_bad_requests_are_explained(aria, site):
    claim = aria.remember("I keep bees")
    replies = [
        site.get("tree"),
        site.get("tree", id="clm_999"),
        site.get("claims", status="all", limit="-1"),
        site.post("remember", content=b"\xff{"),
        site.post("remember", json=["I keep ants"]),
        site.post("remember", json={"text": 7}),
        site.post("remember", json={"text": " "}),
        site.post("claim/step", json={"id": claim.id, "step": "close"}),
        site.post("claim/step", json={"id": claim.id, "step": "complete"}),
        site.post("options", json={"spacing": 9}),
        site.post("options", json={"theme": '"><script>'}),
        site.post("options", json={"self": 1}),
    ]
    for reply in replies:
        assert reply.status_code in (400, 404) and reply.json()["cause"] and reply.json()["remedy"], (
            reply.text
        )


def test_forgetting_shows_the_commands_preview_and_takes_no_more_than_was_agreed(aria, site, cli, on_disk):
    aria.import_bytes(b"The shed key is under the zinnia pot.", "shed.md", collection="House")
    target = {"collection": "House"}
    plan = site.post("forget/plan", json=target).json()
    assert plan["preview"] == cli("forget", "--collection", "House", "--dry-run").out.rstrip("\n")

    aria.import_bytes(b"The ladder is in the attic.", "ladder.md", collection="House")
    assert site.post("forget", json={**target, "agreed": plan["digest"]}).status_code == 400
    assert len(aria.documents()) == 2

    agreed = site.post("forget/plan", json=target).json()["digest"]
    assert site.post("forget", json={**target, "agreed": agreed}).status_code == 200
    assert aria.documents() == [] and not on_disk("zinnia")


def test_an_upload_leaves_no_file_behind(browse, aria, home, tmp_path, monkeypatch):
    (temporary := tmp_path / "temporary").mkdir()
    monkeypatch.setenv("TMPDIR", str(temporary))
    site = browse()
    log = b'{"id":"1","conversation":"a","role":"user","content":"The ferry","time":"2025-01-01T10:00Z"}'
    for name, content in (("../shed.md", b"The shed key is under the pot."), ("chats.jsonl", log)):
        site.post("upload", params={"name": name}, content=content)
        assert finished(site)["result"]["added"] == 1

    assert aria.sync().removed == 0
    assert aria.recall("shed key") and aria.recall("ferry")
    files = [path for path in tmp_path.rglob("*") if path.is_file()]
    assert files and all(path.parent == home and path.name.startswith("aria.db") for path in files)


def test_the_page_answers_while_a_job_waits(aria, site):
    aria.remember("I keep bees")
    with aria._store.write():  # the upload cannot finish while this is held
        items.add(aria._store, "topic", "bees")
        assert site.post("upload", params={"name": "a.md"}, content=b"Hives face south.").json()["running"]
        assert site.get("tree", id="root").json()["children"][0]["count"] == 1
        assert "still busy" in site.post("dream").json()["cause"]
    assert finished(site)["result"]["added"] == 1


def test_a_job_can_be_stopped_and_its_failure_is_kept():
    jobs, begun = Jobs(), threading.Event()

    def endless(aria):
        while True:
            begun.set()
            aria._store.listener.progress("Counting", 1, 2)

    def refuse(aria):
        raise AriaError("It broke.", "Mend it.")

    stopped = jobs.start("count", endless)
    begun.wait()
    jobs.close()
    assert not stopped.running and stopped.failure.cause == "Stopped."
    failed = jobs.start("refusal", refuse)
    jobs.close()
    assert (failed.failure.cause, failed.failure.remedy) == ("It broke.", "Mend it.")


@pytest.mark.parametrize("port", ["70000", "-1", "http"])
def test_an_impossible_port_is_wrong_usage(cli, port):
    assert cli("browse", "--no-open", "--port", port).code == 2


def test_a_port_in_use_is_explained(cli):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = cli("browse", "--no-open", "--port", taken.getsockname()[1])
    assert (result.code, result.out) == (1, "") and "--port" in result.err
