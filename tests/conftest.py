"""A throwaway home, a movable clock, the real command line, and a scripted chat server."""

import io
import json
import os
import signal
import subprocess
import sys
import time
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from aria_cli import Aria
from aria_cli.app import base
from aria_cli.cli.main import run

pytest_plugins = ["tests.support.model_server", "tests.support.scripted_judge", "tests.support.outside"]

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=50,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

ROOT = Path(__file__).parent.parent
CLOSED_PORT = "127.0.0.1:9"
os.environ["OLLAMA_HOST"] = CLOSED_PORT
# A run started in the background ignores Ctrl-C, and the processes under test would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)


class Clock:
    def __init__(self):
        self.now = datetime(2026, 3, 4, 10, tzinfo=UTC)  # a Wednesday

    def __call__(self):
        return self.now

    def set(self, moment):
        parsed = datetime.fromisoformat(moment)
        self.now = parsed if parsed.tzinfo else parsed.replace(tzinfo=UTC)

    def advance(self, **by):
        self.now += timedelta(**by)


@dataclass
class Result:
    code: int
    out: str
    err: str

    @property
    def json(self):
        assert self.code == 0, self.err
        return json.loads(self.out)


@pytest.fixture(autouse=True)
def zone(monkeypatch):
    """Tests run in UTC; `zone("Pacific/Auckland")` moves the user."""

    def move(name):
        monkeypatch.setenv("TZ", name)
        time.tzset()

    move("UTC")
    return move


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("ARIA_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def aria(home, clock):
    """The Python API on the throwaway home. Settings are read when it opens."""
    with Aria.open(home, clock=clock) as opened:
        yield opened


@pytest.fixture
def cli(clock, capsys, monkeypatch):
    """Runs a command line in this process, on the test's clock: `cli("recall", "bike", "--json").json`."""
    monkeypatch.setattr(base, "_now", clock)

    def call(*arguments, stdin=""):
        raw = stdin if isinstance(stdin, bytes) else stdin.encode()
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(raw), encoding="utf-8"))
        capsys.readouterr()
        code = run([str(argument) for argument in arguments])
        out, err = capsys.readouterr()
        assert "This is a bug" not in err, err
        return Result(code, out, err)

    return call


@pytest.fixture
def command(monkeypatch):
    """The start of a command line for a real `aria` process."""
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    return [sys.executable, "-m", "aria_cli"]


@pytest.fixture
def process(command):
    """Runs a command line in a process of its own, on the real clock."""

    def call(*arguments, stdin="", **options):
        done = subprocess.run(
            [*command, *map(str, arguments)],
            input=stdin,
            capture_output=True,
            text=True,
            timeout=180,
            **options,
        )
        assert "Traceback" not in done.stderr, done.stderr
        return Result(done.returncode, done.stdout, done.stderr)

    return call


@pytest.fixture
def on_disk(home):
    """Whether the words are in the raw bytes of any file in the home, in any case."""

    # Read from another process: closing a file here would drop this process's SQLite locks on it.
    script = (
        "import pathlib, sys; words = sys.argv[2].encode().lower();"
        "files = [f for f in pathlib.Path(sys.argv[1]).rglob('*') if f.is_file()];"
        "print(any(words in f.read_bytes().lower() for f in files))"
    )
    return lambda words: (
        subprocess.check_output([sys.executable, "-c", script, home, words]).strip() == b"True"
    )
