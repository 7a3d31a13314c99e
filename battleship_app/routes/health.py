"""`/health`, for whatever monitors the server."""

from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from battleship_app.services.runtime.health import Health
from battleship_app.services.runtime.runtime import service


async def _health(_: Request) -> Response:
    health, headers = service(Health), {"cache-control": "no-store"}
    if await health.is_ok():
        return JSONResponse({"status": "ok", "database": "ok"}, headers=headers)
    return JSONResponse(
        {"status": "down", "database": "down", "why": health.causes()}, 503, headers
    )


HEALTH = Route("/health", _health)
