"""Programs that some tests need. A test skips without its program; under `.ci/run` a skip is a failure."""

import os
import shutil

import pytest


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("ARIA_TEST_NO_SKIPS"):
        report.outcome = "failed"
        report.longrepr = f"A skip is a failure here: {report.longrepr}"
    return report


@pytest.fixture(scope="session")
def program():
    """The path of a program on PATH."""
    return lambda name: shutil.which(name) or pytest.skip(f"{name} is not installed")


@pytest.fixture
def real_ollama(monkeypatch):
    """Points aria at the real Ollama that `.ci/ollama` starts, and gives its address."""
    host = os.environ.get("ARIA_TEST_OLLAMA") or pytest.skip("no real Ollama: run the tests with .ci/ollama")
    monkeypatch.setenv("OLLAMA_HOST", host)
    return f"http://{host}"
