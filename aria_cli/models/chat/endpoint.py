"""HTTP to a model server, with every failure put into plain words."""

import ipaddress
import json
import os
from collections.abc import Generator
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit

from aria_cli import limits
from aria_cli.config.settings import ChatSettings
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

OLLAMA_PORT = 11434
CONNECT_TIMEOUT_S = 5.0
_LINE_BYTES = 8 * limits.MODEL_REPLY_CHARS  # a whole reply on one line, escaped
_TOO_LONG = ("context length", "context size", "context window", "context_length", "too many tokens")


def address(settings: ChatSettings) -> str:
    """The server's base URL, from `chat.url` or `OLLAMA_HOST`, in any spelling that Ollama accepts."""
    ollama = settings.backend == "ollama"
    given = settings.url.strip() or (os.environ.get("OLLAMA_HOST", "").strip(" \"'") if ollama else "")
    if not given and not ollama:
        raise SetupError(
            "The OpenAI-compatible back end has no address.",
            "Set one, as in: aria config set chat.url http://localhost:1234/v1",
        )
    try:
        parts = urlsplit(given if "://" in given else f"http://{given}")
        port = parts.port or (OLLAMA_PORT if ollama and "://" not in given else None)
        if parts.scheme not in ("http", "https") or " " in parts.netloc:
            raise ValueError(given)
    except ValueError:
        name = "chat.url" if settings.url else "OLLAMA_HOST"
        raise SetupError(f"{name} is not an address: {given}", "Write it as http://HOST:PORT") from None
    # A server that listens on every interface is reached on loopback.
    host = {None: "127.0.0.1", "0.0.0.0": "127.0.0.1", "::": "::1"}.get(parts.hostname, parts.hostname) or ""
    netloc = (f"[{host}]" if ":" in host else host) + (f":{port}" if port else "")
    path = parts.path.rstrip("/").removesuffix("/chat/completions") or ("" if ollama else "/v1")
    return f"{parts.scheme}://{netloc}{path}"


def is_loopback(url: str) -> bool:
    host = urlsplit(url).hostname or ""
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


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
        self.url = address(settings)
        self._settings = settings
        self._client: httpx.Client | None = None

    def close(self) -> None:
        if self._client:
            self._client.close()
            self._client = None

    def lines(self, path: str, body: dict[str, Any] | None = None) -> Generator[str, None, None]:
        """The lines of the reply to a POST of `body`, or to a GET, as they arrive."""
        import httpx

        content = None if body is None else json.dumps(body, ensure_ascii=False).encode(errors="replace")
        try:
            self._client = self._client or new_client(self.url, self._settings.timeout)
            with self._client.stream(
                "GET" if body is None else "POST", self.url + path, content=content, headers=self._headers()
            ) as response:
                if response.status_code != 200:
                    text = next(response.iter_bytes(4_000), b"").decode(errors="replace")
                    raise self.failure(_parsed(text), response.status_code, (body or {}).get("model", ""))
                yield from self._split(response)
        except (httpx.HTTPError, httpx.InvalidURL, ImportError, UnicodeError) as error:
            raise self._unreachable(error) from error

    def failure(self, body: Any, status: int = 200, model: str = "") -> ModelError:
        """The error that the server reported, in the status or within a stream."""
        body = body[0] if isinstance(body, list) and body else body  # as Gemini sends it
        for name in ("error", "message"):
            body = body.get(name, body) if isinstance(body, dict) else body
        said = " ".join(str(body).split())
        said = (said.replace(key, "[key]") if (key := self._key()) else said)[:300].rstrip(".")
        cause = f"{self.url} answered: {said or f'status {status}'}."
        if status == 404 and model and self._settings.backend == "ollama":
            return not_installed(model)
        if status in (401, 403):
            variable = self._settings.key_env or "the variable that key_env names"
            return SetupError(cause, f"Put a valid key in {variable}.")
        if status == 404:
            return SetupError(cause, "Check chat.url and chat.model with: aria config list")
        if any(phrase in said.lower() for phrase in _TOO_LONG):
            return PromptTooLongError(cause, "Send less text, or lower chat.max_context.")
        return (RejectedError if status in (400, 422) else ModelError)(cause, "See the server's log.")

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
        wanted = self._settings.backend == "openai" and self._settings.key_env
        return os.environ.get(self._settings.key_env, "").strip() if wanted else ""

    def _headers(self) -> dict[str, str]:
        key = self._key()
        if not (key.isascii() and key.isprintable()):
            raise SetupError(f"{self._settings.key_env} holds characters that no key has.", "Set it again.")
        return {"Content-Type": "application/json"} | ({"Authorization": f"Bearer {key}"} if key else {})

    def _unreachable(self, error: Exception) -> ModelError:
        import httpx

        start = "Start it with: ollama serve" if self._settings.backend == "ollama" else "Start the server."
        if isinstance(error, httpx.ConnectError) and is_loopback(self.url):
            return NotRunningError(f"No model server is running at {self.url}.", start)
        if isinstance(error, httpx.ReadTimeout | httpx.WriteTimeout):
            return UnavailableError(
                f"{self.url} sent nothing for {self._settings.timeout:g} s.",
                "If the model is just slow, raise chat.timeout.",
            )
        return UnavailableError(
            f"The connection to {self.url} failed ({str(error).rstrip('.') or type(error).__name__}).",
            "Check the server and the network.",
        )


def not_installed(model: str) -> SetupError:
    return SetupError(f"Ollama has no model named {model}.", f"Download it with: ollama pull {model}")


def _parsed(text: str) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return text
