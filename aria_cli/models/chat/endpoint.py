"""HTTP to a model server, with every failure put into plain words."""

import json
import os
import time
from collections.abc import Callable, Generator, Iterator
from contextlib import closing, contextmanager
from threading import Timer
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit

from aria_cli import limits
from aria_cli.config.settings import ChatSettings
from aria_cli.models.chat.address import address, is_loopback
from aria_cli.models.chat.failures import (
    ModelError,
    NotRunningError,
    PromptTooLongError,
    RejectedError,
    SetupError,
    UnavailableError,
)

if TYPE_CHECKING:
    import httpx

CONNECT_TIMEOUT_S = 5.0
LOAD_TIMEOUT_S = 300.0  # what Ollama itself allows. It abandons a load when the client stops waiting
LOAD_NOTICE_S = 3.0
LONGEST_RETRY_S = 20.0
OLLAMA_KEY = "OLLAMA_API_KEY"
_LINE_BYTES = 8 * limits.MODEL_REPLY_CHARS  # a whole reply on one line, escaped
_TOO_LONG = ("context length", "context size", "context window", "context_length", "too many tokens")
_BAD_KEY = ("api key", "api_key", "authorization header")  # Gemini says so with status 400


def new_client(url: str, timeout_s: float) -> "httpx.Client":
    """A client for one server. It follows no redirects, and uses no proxy for this machine."""
    import httpx

    local = is_loopback(url)
    return httpx.Client(
        timeout=httpx.Timeout(timeout_s, connect=min(timeout_s, CONNECT_TIMEOUT_S)),
        trust_env=not local,
        verify=not (local and url.startswith("http:")),  # loading certificates is slow, and moot without TLS
    )


class Endpoint:
    """One model server."""

    def __init__(self, settings: ChatSettings) -> None:
        self.url, self._login = address(settings)
        self._settings = settings
        self._ollama = settings.backend == "ollama"
        self._key_variable = OLLAMA_KEY if self._ollama else settings.key_env
        self._client: httpx.Client | None = None

    def close(self) -> None:
        if self._client:
            self._client.close()
            self._client = None

    def value(self, path: str, body: dict[str, Any] | None = None) -> Any:
        """The whole reply as JSON. Raises `ValueError` if it is none."""
        return json.loads("\n".join(self.lines(path, body)))

    def lines(
        self, path: str, body: dict[str, Any] | None = None, loading: Callable[[], None] | None = None
    ) -> Generator[str, None, None]:
        """The lines of the reply to a POST of `body`, or to a GET, as they arrive.

        Give `loading` if the server must first load a model. The reply may then take minutes to begin, and
        the function is called if it takes more than a moment.
        """
        if self._client is None and _is_closed_port(self.url):
            raise self._not_running()
        import httpx

        try:
            response = self._send(path, body, loading)
            if (wait_s := _retry_after(response)) is not None:
                response.close()
                time.sleep(wait_s)
                response = self._send(path, body, loading)
            with closing(response):
                if response.status_code != 200:
                    text = next(response.iter_bytes(4_000), b"").decode(errors="replace")
                    raise self.failure(_parsed(text), response.status_code, (body or {}).get("model", ""))
                yield from self._split(response)
        except (httpx.HTTPError, httpx.InvalidURL, ImportError, UnicodeError) as error:
            raise self._unreachable(error) from error

    def failure(self, body: Any, status: int = 200, model: str = "") -> ModelError:
        """The error that the server reported, in the status or within a stream."""
        body = body[0] if isinstance(body, list) and body else body  # as Gemini sends it
        body = body.get("error", body) if isinstance(body, dict) else body
        parameter = body.get("param") if isinstance(body, dict) else None
        said = " ".join(str(body.get("message", body) if isinstance(body, dict) else body).split())
        said = (said.replace(key, "[key]") if (key := self._key()) else said)[:300].rstrip(".")
        cause = f"{self.url} answered: {said or f'status {status}'}."
        if status == 404 and model and self._ollama:
            return not_installed(model)
        if status in (401, 403) or (status == 400 and any(words in said.lower() for words in _BAD_KEY)):
            return SetupError(cause, self._how_to_log_in(model))
        if status == 404:
            return SetupError(cause, "Check chat.url and chat.model with: aria config list")
        if status == 429:
            return UnavailableError(cause, "It is limiting requests: wait a little, or check your quota.")
        if status == 413 or any(phrase in said.lower() for phrase in _TOO_LONG):
            return PromptTooLongError(cause, "Send less text, or lower chat.max_context.")
        if status in (400, 422):
            return RejectedError(cause, "Check chat.model and chat.backend.", f"{parameter or ''} {said}")
        return ModelError(cause, "See the server's log.")

    def _send(
        self, path: str, body: dict[str, Any] | None, loading: Callable[[], None] | None
    ) -> "httpx.Response":
        timeout_s = self._settings.timeout
        client = self._client = self._client or new_client(self.url, timeout_s)
        content = None if body is None else json.dumps(body, ensure_ascii=False).encode(errors="replace")
        request = client.build_request(
            "GET" if body is None else "POST", self.url + path, content=content, headers=self._headers()
        )
        if loading is None:
            return client.send(request, stream=True, auth=self._login)
        # httpx looks its timeouts up once for the headers and once more for the body.
        timeouts = request.extensions["timeout"]
        timeouts["read"] = timeout_s + LOAD_TIMEOUT_S
        with _if_slow(loading, min(LOAD_NOTICE_S, timeout_s)):
            response = client.send(request, stream=True, auth=self._login)
        timeouts["read"] = timeout_s
        return response

    def _split(self, response: "httpx.Response") -> Generator[str, None, None]:
        # Not iter_lines(): it has no limit, and splits at U+2028, which JSON strings may hold.
        pending = bytearray()
        for data in response.iter_bytes():
            *finished, rest = data.split(b"\n")
            for piece in finished:
                yield (pending + piece).decode(errors="replace").strip()
                pending.clear()
            pending += rest
            if len(pending) > _LINE_BYTES:
                raise ModelError(f"{self.url} sent a line without end.", "Check that it is a model server.")
        yield pending.decode(errors="replace").strip()

    def _key(self) -> str:
        # Ollama's key is often set for its hosted service alone, so it never goes out unencrypted.
        if self._ollama and not self.url.startswith("https:"):
            return ""
        return os.environ.get(self._key_variable, "").strip()

    def _headers(self) -> dict[str, str]:
        key = self._key()
        if not (key.isascii() and key.isprintable()):
            raise SetupError(f"{self._key_variable} holds characters that no key has.", "Set it again.")
        return {"Content-Type": "application/json"} | ({"Authorization": f"Bearer {key}"} if key else {})

    def _how_to_log_in(self, model: str) -> str:
        if self._login:
            return "Check the user name and password in the address."
        if self._ollama and not self.url.startswith("https:"):
            if is_cloud(model):
                return "Sign in with: ollama signin"
            return "If it takes a password, write the address as http://USER:PASSWORD@HOST:PORT"
        if not self._key_variable:
            return "Put the key in an environment variable, and name that in the setting key_env."
        return f"Put a valid key in {self._key_variable}{'' if self._key() else ', which is not set'}."

    def _not_running(self) -> ModelError:
        start = "Start it with: ollama serve" if self._ollama else "Start the server."
        return NotRunningError(f"No model server is running at {self.url}.", start)

    def _unreachable(self, error: Exception) -> ModelError:
        import httpx

        if isinstance(error, httpx.ConnectError) and is_loopback(self.url):
            return self._not_running()
        if isinstance(error, httpx.ReadTimeout | httpx.WriteTimeout):
            return UnavailableError(
                f"{self.url} sent nothing for {error.request.extensions['timeout']['read']:g} s.",
                "If the model is just slow, raise chat.timeout.",
            )
        return UnavailableError(
            f"The connection to {self.url} failed ({str(error).rstrip('.') or type(error).__name__}).",
            "Check the server and the network.",
        )


def not_installed(model: str) -> SetupError:
    return SetupError(f"Ollama has no model named {model}.", f"Download it with: ollama pull {model}")


def is_cloud(model: str) -> bool:
    """Whether the name makes Ollama pass the request on to its hosted service."""
    return ":" in model and model.lower().endswith((":cloud", "-cloud"))


def _is_closed_port(url: str) -> bool:
    """Whether nothing listens there on this machine, found out without the slow import of httpx."""
    import socket

    parts = urlsplit(url)
    if not (is_loopback(url) and parts.port):
        return False
    try:
        socket.create_connection((parts.hostname, parts.port), CONNECT_TIMEOUT_S).close()
    except OSError as error:
        return isinstance(error, ConnectionRefusedError)
    return False


def _retry_after(response: "httpx.Response") -> float | None:
    """The seconds after which a busy server wants to be asked again, if they are few enough to wait."""
    try:
        wait_s = float(response.headers.get("retry-after", ""))
    except ValueError:
        return None
    return wait_s if response.status_code in (429, 503) and 0 <= wait_s <= LONGEST_RETRY_S else None


@contextmanager
def _if_slow(action: Callable[[], None], after_s: float) -> Iterator[None]:
    timer = Timer(after_s, action)
    timer.start()
    try:
        yield
    finally:
        timer.cancel()
        timer.join()


def _parsed(text: str) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return text
