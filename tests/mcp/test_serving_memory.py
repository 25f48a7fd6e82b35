"""`aria mcp`, driven by the SDK's own client."""

import json
import os
import subprocess
from contextlib import ExitStack

import pytest
from anyio.from_thread import start_blocking_portal
from mcp import Client, StdioServerParameters
from mcp.types import Implementation

from aria_cli.conversations import log
from aria_cli.learning.remembering import remember


class Session:
    def __init__(self, portal, client):
        self._portal, self._client = portal, client

    def tools(self):
        return {tool.name: tool for tool in self._portal.call(self._client.list_tools).tools}

    def attempt(self, tool, **arguments):
        return self._portal.call(self._client.call_tool, tool, arguments)

    def __call__(self, tool, **arguments):
        result = self.attempt(tool, **arguments)
        assert not result.is_error, result.content
        return result.structured_content


@pytest.fixture
def connect(scripted_command):
    with ExitStack() as stack:

        def start(*flags, mode="auto"):
            command = scripted_command()
            server = StdioServerParameters(
                command=command[0], args=[*command[1:], "mcp", *flags], env=dict(os.environ)
            )
            client = Client(server, mode=mode, client_info=Implementation(name="Editor", version="1"))
            portal = stack.enter_context(start_blocking_portal())
            return Session(portal, stack.enter_context(portal.wrap_async_context_manager(client)))

        yield start


def test_a_client_reads_the_agenda_but_no_secret_in_it(aria, judge, connect):
    judge.reads("Falcon77", "task", level="secret")
    aria.add_tasks("todo: ring Jo tomorrow; tidy up; change the router password to Falcon77 in 3 days")
    aria.add_tasks("buy felt in 20 days", scope="project:shed")
    call = connect("--read-only")
    ring, secret, tidy = call("agenda")["entries"]
    assert (ring["title"], tidy["title"], "due" in tidy) == ("ring Jo tomorrow", "tidy up", False)
    assert "Falcon77" not in json.dumps(secret) and secret["due"] > ring["due"]
    assert [one["title"] for one in call("agenda", days=30, project="shed")["entries"]] == [
        "buy felt in 20 days"
    ]


def test_a_client_recalls_lists_and_reads_to_the_end(aria, connect):
    bees = aria.remember("I keep bees")
    notes = "\n\n".join(f"## Part {n}\n\n" + f"Row {n} of the orchard has pears. " * 30 for n in range(20))
    aria.import_bytes(f"{notes}\n\n## Gate\n\nThe gate code is on the blue card.".encode(), "orchard.md")
    call = connect()

    assert set(call.tools()) == {
        "context",
        "ask",
        "recall",
        "list_claims",
        "read_source",
        "agenda",
        "remember",
        "correct",
    }
    assert [claim["id"] for claim in call("list_claims")["claims"]] == [bees.id]
    assert call("recall", query="quantum chromodynamics") == {"hits": []}
    hit = call("recall", query="gate code", kinds=["chunk"])["hits"][0]
    around = call("read_source", id=hit["id"])
    assert "Row 19" in around["passages"][0]["text"] and around["passages"][1]["id"] == hit["id"]

    pages = [call("read_source", id=around["id"])]
    while start := pages[-1]["next_start"]:
        pages.append(call("read_source", id=around["id"], start=start))
    assert len(pages) > 1
    read = [passage["text"] for page in pages for passage in page["passages"]]
    assert read == [chunk.text for chunk in aria.document(around["id"]).contents]

    for tool, arguments, cause in (
        ("read_source", {"id": "config.toml"}, "Nothing has the id"),
        ("list_claims", {"type": "secret"}, "There is no type"),
        ("remember", {"text": " "}, "nothing to propose"),
        ("recall", {"query": "bees", "limit": 0}, "limit"),
    ):
        result = call.attempt(tool, **arguments)
        assert result.is_error and cause in result.content[0].text


@pytest.mark.parametrize("mode", ["auto", "legacy"])
def test_what_a_client_remembers_waits_for_review(aria, connect, mode):
    aria.remember("I live in Berlin")
    call = connect(mode=mode)
    assert call("remember", text="I live in Lisbon")["outcome"] == "proposed"
    assert call("remember", text="I live in Lisbon")["outcome"] == "skipped"

    assert [claim.text for claim in aria.claims()] == ["I live in Berlin"]
    assert "Lisbon" not in str(call("recall", query="I live in Lisbon"))
    [proposal] = aria.proposals()
    assert "Editor" in proposal.reason
    assert aria.accept(proposal.id).text == "I live in Lisbon"


def test_a_trusted_client_saves_but_brings_back_nothing_suspended_or_forgotten(aria, connect):
    suspended = aria.suspend(aria.remember("I keep bees").id)
    aria.forget(aria.remember("I am allergic to kiwi").id)
    call = connect("--trust")

    assert call("remember", text="I use tabs", project="atlas")["outcome"] == "saved"
    assert call("remember", text="I keep bees")["outcome"] == "skipped"
    assert call("remember", text="I am allergic to kiwi")["outcome"] == "skipped"
    assert [(claim.text, claim.scope) for claim in aria.claims()] == [("I use tabs", "project:atlas")]
    assert aria.claim(suspended.id).status == "suspended"


def test_a_client_gets_the_context_and_the_claims_of_a_project(aria, connect):
    aria.remember("I keep bees")
    aria.remember("The tests run with tox", scope="project:Atlas")
    aria.remember("The docs are built with Sphinx", scope="project:borealis")
    call = connect("--read-only")
    context = call("context", project="atlas")["context"]
    assert context == aria.context(project="atlas")
    assert ("bees" in context, "tox" in context, "Sphinx" in context) == (True, True, False)
    assert [claim["text"] for claim in call("list_claims", project="atlas")["claims"]] == [
        "The tests run with tox"
    ]


def test_a_correction_waits_for_review(aria, cli, connect):
    old = aria.remember("The tests run with tox", scope="project:atlas")
    call = connect()
    wrong = call("correct", id=old.id, text="The tests run with make")
    right = call("correct", id=old.id, text="The tests run with nox")
    assert (wrong["outcome"], right["outcome"]) == ("proposed", "proposed")
    assert [claim.text for claim in aria.claims()] == [old.text]
    assert all(words in aria.proposals()[1].question() for words in ("Editor", "with tox", "with nox"))

    aria.reject(wrong["id"])
    for text in ("The tests run with make", "The tests run with nox", old.text):
        assert call("correct", id=old.id, text=text)["outcome"] == "skipped"
    assert cli("review", "accept", right["id"]).code == 0
    assert [(claim.text, claim.scope) for claim in aria.claims()] == [("The tests run with nox", old.scope)]
    assert (aria.claim(old.id).status, aria.proposals()) == ("replaced", [])
    assert "replaced" in call.attempt("correct", id=old.id, text="The tests run by hand").content[0].text


def test_a_trusted_client_corrects_but_touches_nothing_suspended_or_forgotten(aria, connect):
    suspended = aria.suspend(aria.remember("I keep bees").id)
    aria.forget(aria.remember("I am allergic to kiwi").id)
    old = aria.remember("I indent with tabs")
    call = connect("--trust")

    assert call.attempt("correct", id=suspended.id, text="I keep hens").is_error
    for text in ("I keep bees", "I am allergic to kiwi"):
        assert call("correct", id=old.id, text=text)["outcome"] == "skipped"
    assert call("correct", id=old.id, text="I indent with spaces")["replaced"] == [old.id]
    assert [claim["text"] for claim in call("list_claims")["claims"]] == ["I indent with spaces"]


def test_a_credential_is_given_only_to_the_question_that_asks_for_it(judge, aria, connect):
    judge.reads("password is", "fact", level="secret")
    judge.accepts("what is the staging database password", "tulip")
    chat = aria.chat()
    chat.send("remember that the staging database password is tulip-4471")
    wifi = aria.remember("The wifi password is otter-9902")
    aria.remember("The staging database runs on Postgres")
    call = connect()

    asked = str(call("recall", query="what is the staging database password?"))
    assert ("tulip" in asked, "otter" in asked) == (True, False)
    unasked = [
        call("recall", query="what does the staging database run on?"),
        call("recall", query="what is my email password?"),
        call("list_claims", status="all"),
        call("context"),
        call("read_source", id=chat.id),
        call("read_source", id=wifi.id),
    ]
    assert "Postgres" in str(unasked[0])
    assert "tulip" not in str(unasked) and "otter" not in str(unasked)


def test_null_or_an_empty_string_is_as_an_argument_left_out(aria, connect):
    aria.remember("I keep bees")
    call = connect()
    assert call("recall", query="bees", as_of="", limit=None, kinds="", project="") == call(
        "recall", query="bees"
    )
    assert call("list_claims", type="", status=None, as_of="", start=None) == call("list_claims")
    assert call("context", max_tokens=None) == call("context")
    assert call.attempt("recall", query="bees", limit=0).is_error
    assert call.tools()["recall"].input_schema["properties"]["limit"]["maximum"] == 50


def test_nothing_suspended_or_hidden_is_given_out(aria, connect):
    store = aria._store
    with store.write():
        chat = log.start(store)
        told = log.append(store, chat, "user", "I take warfarin every morning")
        other = log.append(store, chat, "user", "Which river runs through Ghent?")
    claim = remember(store, told.text, message=told)
    call = connect()
    assert "warfarin" in str(call("read_source", id=claim.id))

    aria.suspend(claim.id)
    given = [
        call("recall", query="warfarin every morning"),
        call("recall", query="warfarin", as_of="2026-03-04"),
        call("list_claims", status="all"),
        call("list_claims", status="all", as_of="2026-03-04"),
        call("read_source", id=chat),
        call("read_source", id=other.id),
    ]
    refused = [call.attempt("read_source", id=hidden) for hidden in (claim.id, told.id)]
    refused.append(call.attempt("list_claims", status="suspended"))
    assert all(result.is_error for result in refused)
    assert "warfarin" not in str([given, refused]) and "Ghent" in str(given)


def test_the_read_only_setting_outranks_trust(aria, connect, home):
    (home / "config.toml").write_text("[mcp]\nread_only = true\n")
    call = connect("--trust")
    assert all(tool.annotations.read_only_hint for tool in call.tools().values())
    assert call.attempt("remember", text="I keep bees").is_error
    assert aria.claims() == aria.proposals() == []


def test_stdout_holds_only_protocol_even_when_there_are_notices(aria, command, home):
    aria.remember("I keep bees")
    (home / "config.toml").write_text('[embedding]\nbackend = "ollama"\nmodel = "absent"\n')
    hello = {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "a", "version": "1"}}
    messages = [
        {"id": 1, "method": "initialize", "params": hello},
        {"method": "notifications/initialized"},
        {"id": 2, "method": "tools/list"},
        {"id": 3, "method": "tools/call", "params": {"name": "recall", "arguments": {"query": "bees"}}},
    ]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([*command, "mcp", "--read-only"], text=True, **pipes) as server:
        replies = []
        for message in messages:
            print(json.dumps({"jsonrpc": "2.0", **message}), file=server.stdin, flush=True)
            replies += [json.loads(server.stdout.readline())] if "id" in message else []
        rest, notices = server.communicate(timeout=30)

    assert (server.returncode, rest) == (0, "") and "keywords" in notices
    assert "remember" not in [tool["name"] for tool in replies[1]["result"]["tools"]]
    assert replies[2]["result"]["structuredContent"]["hits"][0]["text"] == "I keep bees"


def test_recall_leads_with_the_later_statement(judge, aria, connect):
    judge.bears("uses npm", "to pnpm", "replaces")
    aria.remember("The project uses npm")
    aria.remember("Switched from npm to pnpm")
    call = connect()
    for query in ("which package manager does the project use?", "does the project use npm?"):
        assert "pnpm" in call("recall", query=query)["hits"][0]["text"]


def test_a_client_asks(judge, aria, connect):
    judge.accepts("Where does my sister Ana live", "Porto")
    aria.remember("My sister Ana lives in Porto")
    call = connect("--read-only")
    found = call("ask", question="Where does my sister Ana live?")
    assert found["answered"] and "Porto" in found["answer"] and found["sources"][0]["kind"] == "claim"
    assert call.attempt("ask", question=" ").is_error
