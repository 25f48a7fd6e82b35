"""The page's API: which function answers which address, and how arguments and errors travel."""

import json
from collections.abc import Awaitable, Callable
from functools import partial

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from aria_cli import limits
from aria_cli.app import Aria
from aria_cli.app.pool import Pool
from aria_cli.errors import UsageError
from aria_cli.plain import plain
from aria_cli.web import actions, agenda, changes, views
from aria_cli.web.arguments import Arguments
from aria_cli.web.changes import Handler
from aria_cli.web.failures import explain
from aria_cli.web.jobs import Jobs

_GET: dict[str, Handler] = {
    "state": views.state,
    "options": lambda aria, _: aria.view_options(),
    "tree": lambda aria, given: aria.tree(given.text("id")),
    "neighbours": lambda aria, given: aria.neighbours(given.text("id")),
    "claims": views.claims,
    "claim": views.claim,
    "agenda": agenda.entries,
    "proposals": views.proposals,
    "journal": lambda aria, _: aria.journal(),
    "maintenance": views.maintenance,
    "upkeep": views.maintenance,  # its name in the first release
}
_UNDOABLE: dict[str, Handler] = {
    "remember": lambda aria, given: aria.remember(given.text("text")),
    "claim/correct": lambda aria, given: aria.correct(given.text("id"), given.text("text")),
    "claim/step": actions.take_step,
    "claim/level": actions.set_level,
    "proposal/accept": lambda aria, given: aria.accept(given.text("id")),
    "agenda/add": agenda.add,
    "agenda/done": agenda.done,
    "agenda/snooze": agenda.snooze,
    "agenda/skip": agenda.skip,
    "agenda/edit": agenda.edit,
}
_POST: dict[str, Handler] = {
    **{name: changes.undoable(handler) for name, handler in _UNDOABLE.items()},
    "undo": changes.undo,
    "options": lambda aria, given: aria.view_options(**given),
    "search": views.search,  # loading the embedder may leave a note in the store
    "journal/keep": lambda aria, given: aria.keep(given.text("id"), kept=given.flag("kept")),
    "forget/plan": actions.plan_forget,
    "forget": actions.forget,
}
_JSON_BYTES = 1 * limits.MB


def routes(pool: Pool, jobs: Jobs) -> list[Route]:
    """GET only reads. Handlers run in threads, each on a store of its own."""
    rejections = actions.Rejections()
    posts = {**_POST, "proposal/reject": rejections.reject, "proposal/undo": rejections.undo}

    async def handle(handler: Handler, request: Request) -> object:
        def call(given: Arguments) -> object:
            with pool.borrow() as aria:
                return handler(aria, given)

        return await run_in_threadpool(call, await _arguments(request))

    async def upload(request: Request) -> object:
        # The bare body, held in memory: a form parser would spool it to a file.
        data = await _body(request, limits.DOCUMENT_BYTES, "A larger chat export needs: aria import PATH")
        given = Arguments(request.query_params)
        return jobs.start("import", actions.upload(data, given), given.text("name"))

    async def dream(_: Request) -> object:
        return jobs.start("dream", actions.dream)

    async def reindex(_: Request) -> object:
        return jobs.start("reindex", Aria.reindex)

    async def job(request: Request) -> object:
        if request.method == "POST":
            jobs.stop()
        return jobs.find(request.query_params.get("id"))

    return [
        *(_route("GET", name, partial(handle, handler)) for name, handler in _GET.items()),
        *(_route("POST", name, partial(handle, handler)) for name, handler in posts.items()),
        _route("POST", "upload", upload),
        _route("POST", "dream", dream),
        _route("POST", "reindex", reindex),
        _route("GET", "job", job),
        _route("POST", "job/stop", job),
    ]


def _route(method: str, name: str, answer: Callable[[Request], Awaitable[object]]) -> Route:
    async def endpoint(request: Request) -> Response:
        try:
            value, status = await answer(request), 200
        except Exception as error:
            value, status = (failure := explain(error)), failure.status
        return Response(json.dumps(plain(value)), status, media_type="application/json")

    return Route(f"/{name}", endpoint, methods=[method])


async def _arguments(request: Request) -> Arguments:
    if request.method != "POST":
        return Arguments(request.query_params)
    try:
        return Arguments(**json.loads(await _body(request, _JSON_BYTES, "Send less at a time.")))
    except (ValueError, TypeError, RecursionError) as error:
        raise UsageError("The request is not a JSON object.", "Reload the page.") from error


async def _body(request: Request, limit: int, remedy: str) -> bytes:
    limits.check("What was sent", int(request.headers.get("content-length", 0)), limit, "bytes", remedy)
    body = bytearray()
    async for piece in request.stream():
        body += piece
        limits.check("What was sent", len(body), limit, "bytes", remedy)
    return bytes(body)
