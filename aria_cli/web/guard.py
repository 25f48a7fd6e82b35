"""Lets through only requests that hold this run's token and come from the page itself."""

from secrets import compare_digest

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

HEADERS = {
    "content-security-policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self';"
        " base-uri 'none'; form-action 'none'; frame-ancestors 'none';"
        " require-trusted-types-for 'script'; trusted-types 'none'"
    ),
    "cache-control": "no-store",  # or the browser's cache would keep what was forgotten
    "referrer-policy": "same-origin",  # with no-referrer, browsers send "Origin: null"
    "x-content-type-options": "nosniff",
    "cross-origin-opener-policy": "same-origin",
    "cross-origin-resource-policy": "same-origin",
}
_REFUSAL = "Forbidden. Open the full address that `aria browse` printed.\n"


class Guard:
    """The page is at `/?token=TOKEN`, and all that it loads is under `/TOKEN/`.

    The token is never a cookie, because a browser would send that to every other port of this machine.
    """

    def __init__(self, app: ASGIApp, token: str, port: int) -> None:
        self._app = app
        self._token = token.encode()
        self._hosts = [name if port == 80 else f"{name}:{port}" for name in ("127.0.0.1", "localhost")]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(HEADERS)
            await send(message)

        app = self._app if self._allows(HTTPConnection(scope)) else PlainTextResponse(_REFUSAL, 403)
        await app(scope, receive, send_with_headers)

    def _allows(self, request: HTTPConnection) -> bool:
        host, origin = request.headers.get("host"), request.headers.get("origin")
        only_reads = request.scope["method"] in ("GET", "HEAD")
        first_step = request.scope["path"].removeprefix("/").partition("/")[0]
        token = first_step or request.query_params.get("token", "")
        return (
            host in self._hosts
            and (origin == f"http://{host}" or (origin is None and only_reads))
            and compare_digest(token.encode(errors="replace"), self._token)
        )
