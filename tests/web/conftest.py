"""A real `aria browse`, and a real Chromium to point at it."""

import signal
import subprocess
from contextlib import ExitStack, contextmanager
from urllib.parse import parse_qs, urlsplit

import httpx
import pytest
from playwright.sync_api import expect, sync_playwright

FLAGS = [
    "--disable-gpu", "--disable-quic", "--no-first-run",
    "--disable-background-networking", "--disable-component-update", "--disable-sync",
]  # fmt: skip


class Site:
    def __init__(self, process):
        self.process = process
        self.address = process.stdout.readline().strip()
        parts = urlsplit(self.address)
        self.origin, self.port = f"http://{parts.netloc}", parts.port
        self.token = parse_qs(parts.query)["token"][0]
        self.http = httpx.Client(base_url=self.origin, trust_env=False, timeout=60)

    def stop(self):
        self.process.send_signal(signal.SIGINT)
        self.process.wait(30)

    def get(self, name, **query):
        return self.http.get(f"/{self.token}/api/{name}", params=query)

    def post(self, name, **options):
        return self.http.post(f"/{self.token}/api/{name}", headers={"origin": self.origin}, **options)


@pytest.fixture
def browse(command):
    """Starts `aria browse` on the test's home; each is interrupted at the end."""

    @contextmanager
    def running(command):
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        with subprocess.Popen([*command, "browse", "--no-open"], **pipes) as process:
            try:
                site = Site(process)
                with site.http:
                    yield site
            finally:
                process.send_signal(signal.SIGINT)
                _, errors = process.communicate(timeout=30)
        assert process.returncode == 130 and "Traceback" not in errors, errors

    with ExitStack() as stack:
        yield lambda start=command: stack.enter_context(running(start))


@pytest.fixture
def scripted(browse, scripted_command):
    """Starts the page with the judge's script and the test's clock, as they are by then."""
    return lambda: browse(scripted_command())


@pytest.fixture
def site(scripted):
    """The page, with a judge to which each statement is a fact that changes nothing."""
    return scripted()


@pytest.fixture(scope="module")
def chromium(program):
    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program("chromium"), args=FLAGS)
        yield browser
        browser.close()


@pytest.fixture
def visit(chromium):
    """Opens a site in a new window. A script error, refused resource or outside request fails the test."""
    pages, faults = [], []

    def open_page(site, fragment="", **options):
        page = chromium.new_page(reduced_motion="reduce", **options)
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("console", lambda line: "Content Security" in line.text and faults.append(line.text))
        page.on("request", lambda sent: sent.url.startswith(site.origin) or faults.append(sent.url))
        page.on("response", lambda reply: reply.status >= 500 and faults.append(reply.url))
        page.goto(site.address + fragment)
        pages.append(page)
        return page

    yield open_page
    for page in pages:
        page.close()
    assert not faults
