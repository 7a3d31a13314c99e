"""The account forms."""

from functools import partial

from starlette.routing import Route

from battleship_app.accounts.accounts import Accounts
from battleship_app.accounts.forms import Answer, Posted, form_route
from battleship_app.accounts.profiles import Profiles
from battleship_app.accounts.reset_mail import ResetMail
from battleship_app.accounts.sessions import Sessions
from battleship_app.core.runtime import service
from battleship_app.core.settings import settings
from battleship_app.core.tokens import token_hash
from battleship_app.web.urls import safe_redirect


def account_forms(site: str) -> list[Route]:
    """`site` is where mailed links lead. It never comes from a request."""
    forms = {
        "register": _register,
        "login": _log_in,
        "logout": _log_out,
        "forgot-password": partial(_forgot_password, site),
        "reset-password": _reset_password,
        "username": _change_username,
        "email": _change_email,
        "password": _change_password,
        "delete": _delete,
    }
    return [form_route(f"/account/{name}", handle) for name, handle in forms.items()]


async def _register(posted: Posted) -> Answer:
    username, email, password = (posted.fields[name] for name in ("username", "email", "password"))
    key = await service(Accounts).register(
        username, email, password, posted.address, posted.fields["link"]
    )
    return await _signed_in(posted, key)


async def _log_in(posted: Posted) -> Answer:
    name, password = posted.fields["email"], posted.fields["password"]
    return await _signed_in(
        posted, await service(Accounts).log_in(name, password, posted.address, posted.guest_id)
    )


async def _log_out(posted: Posted) -> Answer:
    await service(Accounts).remember_browser(posted.session_id, posted.guest_id)
    await service(Sessions).log_out(posted.session_id, posted.guest_id)
    return Answer("/", session_key="")


async def _forgot_password(site: str, posted: Posted) -> Answer:
    await service(ResetMail).ask(posted.fields["email"], site)
    if not settings().smtp_url:
        return Answer(
            notice="No mail is sent. If that address has an account, the host now has your link. "
            "It works for an hour."
        )
    return Answer(
        notice="If that address has an account, a link is on its way. It works for an hour."
    )


async def _reset_password(posted: Posted) -> Answer:
    token, password = posted.fields["token"], posted.fields["new_password"]
    key = await service(Accounts).reset_password(token, password, posted.address)
    return await _signed_in(posted, key)


async def _change_username(posted: Posted) -> Answer:
    await service(Profiles).change_username(posted.session_id, posted.fields["username"])
    return Answer("/profile?changed=username")


async def _change_email(posted: Posted) -> Answer:
    email, password = posted.fields["email"], posted.fields["password"]
    await service(Profiles).change_email(posted.session_id, email, password, posted.address)
    return Answer("/profile?changed=email")


async def _change_password(posted: Posted) -> Answer:
    new, old = posted.fields["new_password"], posted.fields["password"]
    key = await service(Profiles).change_password(posted.session_id, new, old, posted.address)
    return Answer("/profile?changed=password", session_key=key)


async def _delete(posted: Posted) -> Answer:
    await service(Profiles).delete(posted.session_id, posted.fields["password"], posted.address)
    return Answer("/?account=deleted", session_key="")


async def _signed_in(posted: Posted, key: str) -> Answer:
    """The new session replaces any that this browser had."""
    await service(Accounts).remember_browser(token_hash(key), posted.guest_id)
    await service(Sessions).end(posted.session_id)
    return Answer(safe_redirect(posted.fields["next"]), session_key=key)
