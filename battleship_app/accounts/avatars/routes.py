"""Uploads an avatar, as the whole body of a POST, and serves avatars and reported pictures."""

import re
from functools import partial

from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route

from battleship_app.accounts.avatars.avatars import Avatars, default_avatar
from battleship_app.accounts.avatars.processing import LARGEST_FILE, TOO_LARGE
from battleship_app.accounts.forms import Answer, Posted, body_of, form_route, post_route
from battleship_app.accounts.reports.reports import Reports
from battleship_app.accounts.sessions import Sessions
from battleship_app.core.caller import SESSION_ID
from battleship_app.core.database.database import StorageFault
from battleship_app.core.runtime import service
from battleship_app.web.http.proxies import address_of

UPLOAD_SECONDS = 180  # for the largest file at 0.7 Mbit/s

# A browser may cache a picture for good, because a new picture has a new address.
_KEEP = {"cache-control": "public, max-age=31536000, immutable"}
_TAG = "[0-9a-f]{16}"
_PICTURE = re.compile(f"([0-9a-f]{{24}})-({_TAG})")


async def _upload(request: Request) -> Answer:
    account = await service(Sessions).signed_in(request.scope[SESSION_ID])
    receive = partial(body_of, request, LARGEST_FILE, TOO_LARGE, UPLOAD_SECONDS)
    await service(Avatars).change(account.person_id, receive, address_of(request.scope))
    return Answer(notice="Your picture has been changed.")


async def _remove(posted: Posted) -> Answer:
    account = await service(Sessions).signed_in(posted.session_id)
    await service(Avatars).remove(account.person_id)
    return Answer()


async def _picture(request: Request) -> Response:
    webp = None
    if named := _PICTURE.fullmatch(request.path_params["name"]):
        try:
            webp = await service(Avatars).find(account_id=named[1], tag=named[2])
        except StorageFault as fault:
            return PlainTextResponse(str(fault), 503)
    if not (named and webp):
        return PlainTextResponse("There is no such picture.", 404)
    return Response(webp, headers=_KEEP | {"etag": f'"{named[2]}"'}, media_type="image/webp")


async def _reported_picture(request: Request) -> Response:
    webp, tag = None, request.path_params["tag"]
    try:
        account = await service(Sessions).account(request.scope[SESSION_ID])
        if account and re.fullmatch(_TAG, tag):
            webp = await service(Reports).picture(account.person_id, tag)
    except StorageFault as fault:
        return PlainTextResponse(str(fault), 503)
    if not webp:
        return PlainTextResponse("There is no such picture.", 404)
    return Response(webp, headers={"cache-control": "no-store"}, media_type="image/webp")


async def _default_avatar(request: Request) -> Response:
    return Response(
        default_avatar(request.path_params["name"]), headers=_KEEP, media_type="image/svg+xml"
    )


AVATAR_ROUTES = [
    post_route("/account/picture", _upload),
    form_route("/account/remove-picture", _remove),
    Route("/pictures/{name}.webp", _picture),
    Route("/pictures/reported/{tag}.webp", _reported_picture),
    Route("/pictures/{name}.svg", _default_avatar),
]
