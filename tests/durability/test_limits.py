"""Past a limit the refusal is quick and clear, under a cap on memory and processor time."""

import resource
import subprocess
from pathlib import Path

import pytest


def capped():
    resource.setrlimit(resource.RLIMIT_DATA, (600_000_000, 600_000_000))
    resource.setrlimit(resource.RLIMIT_CPU, (20, 20))


@pytest.mark.parametrize("arguments", [["chat"], ["ask", "-f", "-", "what is this?"], ["import", "-"]])
def test_endless_input_is_refused(command, cli, arguments):
    with Path("/dev/zero").open("rb") as endless:
        done = subprocess.run(
            [*command, *arguments], stdin=endless, capture_output=True, text=True, preexec_fn=capped
        )
    assert done.returncode == 1 and "limit of" in done.stderr, done.stderr
    assert cli("stats", "--json").json["messages"] == 0


@pytest.mark.parametrize("name", ["remember", "forget"])
def test_an_overlong_claim_is_refused(process, name):
    result = process(name, "bees " * 3_000, preexec_fn=capped)
    assert result.code == 1 and "limit of 10,000 characters" in result.err
