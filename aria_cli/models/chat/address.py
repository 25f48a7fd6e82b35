"""Where a model server is."""

import ipaddress
import os
from typing import NamedTuple
from urllib.parse import unquote, urlsplit

from aria_cli.config.settings import ChatSettings
from aria_cli.models.chat.failures import SetupError

OLLAMA_PORT = 11434


class Address(NamedTuple):
    url: str  # safe to show: it holds no password
    login: tuple[str, str] | None = None  # for a proxy that asks for basic authentication


def address(settings: ChatSettings) -> Address:
    """The server's base URL, from `chat.url` or `OLLAMA_HOST`, in any spelling that Ollama accepts."""
    ollama = settings.backend == "ollama"
    given = settings.url.strip() or (os.environ.get("OLLAMA_HOST", "").strip(" \"'") if ollama else "")
    if not given and not ollama:
        raise SetupError(
            "The OpenAI-compatible back end has no address.",
            "Set one, as in: aria config set chat.url http://localhost:1234/v1",
        )
    scheme, rest = given.split("://", 1) if "://" in given else ("", given)
    if _is_ipv6(rest.rstrip("/")):
        rest = f"[{rest.rstrip('/')}]"
    try:
        parts = urlsplit(f"{scheme or 'http'}://{rest}")
        port = parts.port or (OLLAMA_PORT if ollama and not scheme else None)
        if parts.scheme not in ("http", "https") or " " in (parts.hostname or ""):
            raise ValueError(given)
    except ValueError:
        name = "chat.url" if settings.url else "OLLAMA_HOST"
        without_login = given.rpartition("@")[2]
        raise SetupError(
            f"{name} is not an address: {without_login}", "Write it as http://HOST:PORT"
        ) from None
    # A server that listens on every interface is reached on loopback.
    host = {None: "127.0.0.1", "0.0.0.0": "127.0.0.1", "::": "::1"}.get(parts.hostname, parts.hostname) or ""
    netloc = (f"[{host}]" if ":" in host else host) + (f":{port}" if port else "")
    path = parts.path.rstrip("/").removesuffix("/chat/completions") or ("" if ollama else "/v1")
    login = (unquote(parts.username), unquote(parts.password or "")) if parts.username else None
    return Address(f"{parts.scheme}://{netloc}{path}", login)


def is_loopback(url: str) -> bool:
    host = urlsplit(url).hostname or ""
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _is_ipv6(text: str) -> bool:
    try:
        return ipaddress.ip_address(text).version == 6
    except ValueError:
        return False
