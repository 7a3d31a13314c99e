"""`/health`, for whatever monitors the server."""

from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from battleship_app.services.container import services


async def _health(_: Request) -> Response:
    parts = await services().health.check()
    well = "down" not in parts.values()
    why = {} if well else {"why": services().health.causes()}
    return JSONResponse(
        {"status": "ok" if well else "down", **parts, **why},
        200 if well else 503,
        {"cache-control": "no-store"},
    )


HEALTH = Route("/health", _health)
