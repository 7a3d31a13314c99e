"""The State of the account pages. Their forms go by POST, so it only says what to draw."""

from typing import Any

import reflex as rx

from battleship_app.accounts.accounts import Accounts
from battleship_app.accounts.profile_queries import ProfileData, no_profile
from battleship_app.accounts.profiles import Profiles
from battleship_app.accounts.public_names import PublicNames
from battleship_app.core.runtime import service
from battleship_app.core.settings import settings
from battleship_app.errors import Refusal
from battleship_app.web.page_state import PageState, server_only
from battleship_app.web.urls import safe_redirect, with_next

CHANGE_NOTICES = {
    "username": "Your username has been changed.",
    "email": "Your email has been changed.",
    "password": "Your password has been changed, and other devices are logged out.",
}
ACCOUNT_DELETED = "Your account has been deleted."


class AccountState(PageState):
    me: rx.Field[ProfileData] = rx.field(default_factory=no_profile)
    """The signed-in player's profile, on every page. The social feed keeps it up to date."""
    loaded: rx.Field[bool] = rx.field(False)
    next: rx.Field[str] = rx.field("/")
    register_url: rx.Field[str] = rx.field("/register")
    token: rx.Field[str] = rx.field("")
    """The token of a reset link, if that is still valid."""
    email: rx.Field[str] = rx.field("")
    changed: rx.Field[str] = rx.field("")
    sign_up_token: rx.Field[str] = rx.field("")
    why_closed: rx.Field[str] = rx.field("")
    """Why this visitor cannot register."""
    why_name_is_locked: rx.Field[str] = rx.field("")
    sends_mail: rx.Field[bool] = rx.field(True)
    pictures_are_on: rx.Field[bool] = rx.field(True)

    @rx.event
    @server_only
    async def load_auth_page(self) -> Any:
        await self.clear()
        self.next = safe_redirect(self._address().query.get("next", "/"))
        if self.username:
            # The browser's Back button can lead here, and must not queue anyone for a rated game.
            return rx.redirect("/" if self.next.startswith("/queue") else self.next, replace=True)
        self.login_url = with_next("/login", self.next)
        self.register_url = with_next("/register", self.next)
        self.sends_mail = bool(settings().smtp_url)
        self.sign_up_token = self._address().query.get("link", "")
        try:
            await service(Accounts).require_open(self.sign_up_token)
        except Refusal as refusal:
            self.why_closed = str(refusal)
        self.loaded = True
        return None

    @rx.event
    @server_only
    async def load_reset(self) -> None:
        await self.clear()
        self.login_url = "/login"
        token = self._address().subject
        with self._refusing():
            self.token = token if await service(Accounts).link_works(token) else ""
            self.loaded = True

    @rx.event
    @server_only
    async def load_profile(self) -> Any:
        await self.clear()
        if not self.username:
            return rx.redirect(with_next("/login", "/profile"), replace=True)
        with self._refusing():
            self.email = await service(Profiles).email(self._tab())
            self.why_name_is_locked = await service(PublicNames).why_locked(self._tab().member)
            self.pictures_are_on = settings().pictures_are_on
            changed = self._address().query.get("changed", "")
            self.changed = CHANGE_NOTICES.get(changed, "")
            self.loaded = True
        return None
