"""Puts the page together and serves it on the loopback interface."""

import mimetypes
import secrets
import socket
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from string import Template

import uvicorn
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import HTMLResponse
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from aria_cli.app import Aria
from aria_cli.app.pool import Pool
from aria_cli.errors import AriaError
from aria_cli.web.guard import Guard
from aria_cli.web.jobs import Jobs
from aria_cli.web.routing import routes

HOST = "127.0.0.1"
_STATIC = Path(__file__).with_name("static")
# Windows takes these types from a registry that often has them wrong, and browsers then refuse the files.
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


def serve(open_aria: Callable[[], Aria], port: int, announce: Callable[[str], None]) -> None:
    """Serve until interrupted. `announce` gets the full address once it can be opened. Port 0 is any."""
    token = secrets.token_urlsafe(24)
    with _listen(port) as listener, closing(Pool(open_aria)) as pool, closing(Jobs()) as jobs:
        port = listener.getsockname()[1]
        config = uvicorn.Config(
            Guard(_application(pool, jobs, token), token, port),
            lifespan="off",
            ws="none",
            proxy_headers=False,
            server_header=False,
            log_config=None,
            log_level="critical",
            access_log=False,  # every line would hold the token
            timeout_graceful_shutdown=2,
        )
        announce(f"http://{HOST}:{port}/?token={token}")
        uvicorn.Server(config).run([listener])


def _listen(port: int) -> socket.socket:
    try:
        return socket.create_server((HOST, port))
    except OSError as error:
        raise AriaError(
            f"Cannot listen on port {port}: {str(error.strerror).partition(' (')[0]}.",
            "Choose another with --port, or leave --port out to take a free one.",
        ) from error


def _application(pool: Pool, jobs: Jobs, token: str) -> Starlette:
    for suffix, kind in _TYPES.items():
        mimetypes.add_type(kind, suffix)
    page = Template((_STATIC / "index.html").read_text(encoding="utf-8"))

    def index(_: Request) -> HTMLResponse:
        with pool.borrow() as aria:
            return HTMLResponse(page.substitute(base=f"/{token}", theme=aria.view_options().theme))

    return Starlette(
        routes=[
            Route("/", index),
            Mount(f"/{token}/static", StaticFiles(directory=_STATIC)),
            Mount(f"/{token}/api", routes=routes(pool, jobs)),
        ]
    )
