"""The ASGI application."""

import re
from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path
from typing import Any

import msgspec
from anyio import CapacityLimiter, to_thread
from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from pommel import api, games
from pommel.errors import BadInput, PommelError, TooLarge
from pommel.kernel import codec
from pommel.render.comparison import as_csv
from pommel.web import tabletop, workbench
from pommel.web.bodies import Browsing, Move, Query
from pommel.web.guard import Guard, refusal

MAX_BODY_BYTES = 10_000_000
_SLOW_AT_ONCE = 2
_FORMATS = {"csv": ("odds", "compare"), "markdown": ("attack", "resolve", "damage", "roll", "odds", "compare")}
_STATUS = {"conflict": 409, "too-large": 413, "illegal": 422, "question": 422}


async def _body(request: Request) -> bytes:
    too_large = TooLarge(
        f"A request holds {MAX_BODY_BYTES // 10**6} MB at most. Use `pommel import` for more.", field="files"
    )
    if int(request.headers.get("content-length", 0)) > MAX_BODY_BYTES:
        raise too_large
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > MAX_BODY_BYTES:
            raise too_large
    return bytes(body) or b"{}"


def _answer(name: str, work: Callable[[Any], object], kind: type, body: bytes) -> Response:
    try:
        asked: Any = msgspec.json.decode(body, type=kind)
    except (msgspec.MsgspecError, UnicodeError, RecursionError) as error:
        field = re.search(r"at `\$\.(\w+)", str(error))
        raise BadInput(f"The request cannot be read: {error}.", field=field[1] if field else None) from None
    format = getattr(asked, "format", "json")
    if format != "json" and name.removeprefix("table/") not in _FORMATS[format]:
        raise BadInput(f"{format} is for {', '.join(_FORMATS[format])}.", field="format")
    result: Any = work(asked)
    if format == "markdown":
        return Response(api.to_markdown(result), media_type="text/markdown")
    if format == "csv":
        return Response(as_csv(result), media_type="text/csv")
    return Response(codec.dumps(result), media_type="application/json")


def _endpoint(
    work: Callable[[Any], object], kind: type, limiter: CapacityLimiter | None = None
) -> Callable[[Request], Awaitable[Response]]:
    """Work runs on a thread. Slow requests take turns, so that they leave room for the rest."""

    async def endpoint(request: Request) -> Response:
        try:
            name = request.scope["path"].removeprefix("/api/")
            return await to_thread.run_sync(_answer, name, work, kind, await _body(request), limiter=limiter)
        except ClientDisconnect:
            return refusal(400, "bad-input", "The request was cut short.")
        except PommelError as error:
            about = {"kind": error.kind, "message": str(error), "field": error.field}
            about |= {name: getattr(error, name) for name in ("rule", "question") if hasattr(error, name)}
            return Response(codec.dumps({"error": about}), _STATUS.get(error.kind, 400), media_type="application/json")

    return endpoint


def application(table: str | None = None, token: str | None = None) -> Starlette:
    """With a `token`, every request must carry it. `table` is served in place of the current one."""
    slow, top = CapacityLimiter(_SLOW_AT_ONCE), tabletop.Tabletop(table)
    endpoints = {name: _endpoint(work, Query) for name, work in workbench.QUICK.items()}
    endpoints |= {name: _endpoint(work, Query, slow) for name, work in workbench.SLOW.items()}
    endpoints |= {f"table/{name}": _endpoint(partial(top.do, name), Move) for name in tabletop.ACTIONS}
    endpoints["armory"] = _endpoint(workbench.armory, Browsing)
    endpoints["games"] = _endpoint(lambda _: {name: games.load(name).title for name in games.names()}, dict)
    routes = [Route(f"/api/{name}", endpoint, methods=["POST"]) for name, endpoint in endpoints.items()]
    unknown = Route(
        "/api/{rest:path}", lambda _: refusal(404, "bad-input", "There is no such request."), methods=["POST"]
    )
    page = Mount("/", StaticFiles(directory=Path(__file__).with_name("static"), html=True))
    return Starlette(routes=[*routes, unknown, page], middleware=[Middleware(Guard, token)])
