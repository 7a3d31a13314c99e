"""Builds the app: its pages, its middleware and its background tasks."""

import logging
import sys

import reflex as rx
from reflex.config import get_config
from starlette.routing import Mount, Router
from starlette.types import ASGIApp

from battleship_app.components.head import head
from battleship_app.components.scripts import page_scripts
from battleship_app.games.catalogue import KINDS
from battleship_app.garbage import keep_collecting
from battleship_app.lifetime import end_with_parent, stop_only_once, stop_server
from battleship_app.pages import auth_pages
from battleship_app.pages.admin.page import admin_page, admin_title
from battleship_app.pages.contests.forms import daily_page, join_page, new_contest_page
from battleship_app.pages.contests.race import race_page
from battleship_app.pages.contests.table import contest_page, contest_title
from battleship_app.pages.game import game_page, game_title
from battleship_app.pages.invite import invite_page
from battleship_app.pages.leaderboard import leaderboard_page
from battleship_app.pages.lobby import lobby_page
from battleship_app.pages.missing import not_found_page
from battleship_app.pages.player import player_page, player_title
from battleship_app.pages.profile import profile_page
from battleship_app.pages.queue import queue_page
from battleship_app.pages.record import record_page
from battleship_app.pages.retry import retry_page
from battleship_app.pages.review import review_page
from battleship_app.presenters.link_previews import DESCRIPTION
from battleship_app.reflex_compat.overlay import replace_overlay
from battleship_app.reflex_compat.run_mode import built_pages, is_production
from battleship_app.routes.accounts import account_forms
from battleship_app.routes.avatars import AVATAR_ROUTES
from battleship_app.routes.caching import with_cache_headers
from battleship_app.routes.contests import TABLE_FILE
from battleship_app.routes.guests import SET_COOKIE_SCRIPT, with_guest_cookie
from battleship_app.routes.health import HEALTH
from battleship_app.routes.link_previews import PICTURE, with_link_previews
from battleship_app.routes.origins import same_origin_only
from battleship_app.routes.proxies import behind_proxies
from battleship_app.routes.security import content_policy, with_security_headers
from battleship_app.routes.socket_guard import SocketGuard
from battleship_app.routes.socket_limits import limit_sockets
from battleship_app.services.runtime.runtime import runtime
from battleship_app.settings import CannotStart, settings
from battleship_app.states.account import AccountState
from battleship_app.states.admin import AdminState
from battleship_app.states.contest import ContestState
from battleship_app.states.daily import DailyState
from battleship_app.states.game import GameState
from battleship_app.states.invite import InviteState
from battleship_app.states.leaderboard import LeaderboardState
from battleship_app.states.lobby import LobbyState
from battleship_app.states.own_record import OwnRecordState
from battleship_app.states.page import PageState, report_fault, report_page_fault
from battleship_app.states.pending_games import PendingGamesState
from battleship_app.states.player_page import PlayerPageState
from battleship_app.states.queue import QueueState
from battleship_app.states.race import RaceState
from battleship_app.states.retry import RetryState
from battleship_app.states.review import ReviewState
from battleship_app.storage.data_folder import remember_address, remember_database
from battleship_app.storage.migrate import prepare_storage
from battleship_app.worker import Worker

STYLES = (  # a later sheet overrides an earlier one
    *("base", "header", "lobby", "game-screen", "end-screen", "board", *KINDS, "ships", "heat-map"),
    *("battleship-effects", "battleship-cards", "battleship-layouts", "online", "online-sidebar"),
    *("social", "player-page", "review", "retry", "hunts", "contests", "record", "fleet-editor"),
    *("admin", "forced-colours"),
)

log = logging.getLogger(__name__)


def with_routes(reflex: ASGIApp) -> ASGIApp:
    """Adds our HTTP routes and ASGI middleware. The last middleware listed runs first."""
    port, public_url = _port(), settings().public_url
    forms = account_forms(site=_site())
    api = Router(
        [
            HEALTH,
            *forms,
            *AVATAR_ROUTES,
            TABLE_FILE,
            Mount("", with_link_previews(reflex, public_url)),
        ]
    )
    api = with_guest_cookie(with_cache_headers(limit_sockets(api)))
    api = same_origin_only(api, public_url, dev_port=None if is_production() else port)
    api = with_security_headers(api, content_policy(built_pages()))
    return behind_proxies(api, settings().trusted_proxies, settings().platform)


def _port() -> int:
    return get_config().frontend_port or 3000


def _site() -> str:
    """Where a link leads that no page has made."""
    return settings().public_url or settings().network_url or f"http://localhost:{_port()}"


def _remember_this_start() -> None:
    try:
        remember_database(settings())
        remember_address(settings(), _site())
    except CannotStart as error:  # a full disk, which is no reason to stop serving
        log.error("%s", error)


async def run_background_tasks() -> None:
    worker = Worker(runtime())
    end_with_parent()
    stop_only_once()
    _remember_this_start()
    log.info("A worker has started.")
    try:
        await worker.run_background_tasks()
    finally:
        await worker.close()
        log.info("A worker has stopped.")


async def stop_when_outdated() -> None:
    """A deploy runs the old release beside the new one, whose migrations it does not know."""
    await runtime().cluster.schema_is_newer.wait()
    log.warning("A newer release of Battleship has upgraded the database, so this server stops.")
    stop_server()


try:
    prepare_storage(settings())
except CannotStart as error:
    sys.exit(str(error))

app = rx.App(
    stylesheets=[f"/styles/{name}.css" for name in STYLES],
    reset_style=False,
    html_lang="en",
    head_components=[
        *head(),
        *([] if is_production() else [rx.el.script(SET_COOKIE_SCRIPT)]),
    ],
    # Reflex's own notices are toasts; the frame has ours, at a fraction of the bytes.
    toaster=None,
    api_transformer=with_routes,
    backend_exception_handler=report_fault,
    frontend_exception_handler=report_page_fault,
)
replace_overlay(app, page_scripts)
SocketGuard(app)
app.register_lifespan_task(run_background_tasks)
app.register_lifespan_task(stop_when_outdated)
app.register_lifespan_task(keep_collecting)

for route, page, title, on_load in (
    ("/", lobby_page, "Battleship", LobbyState.load),
    ("/game/[game_id]", game_page, game_title(), GameState.load),
    ("/game/[game_id]/review", review_page, "Review · Battleship", ReviewState.load),
    ("/game/[game_id]/retry", retry_page, "Retry mistakes · Battleship", RetryState.load),
    ("/record", record_page, "Your record · Battleship", OwnRecordState.load),
    ("/queue", queue_page, "Looking for an opponent · Battleship", QueueState.load),
    ("/invite/[invite_code]", invite_page, "An invite · Battleship", InviteState.load),
    (
        "/register",
        auth_pages.register_page,
        "Create an account · Battleship",
        AccountState.load_auth_page,
    ),
    ("/login", auth_pages.login_page, "Log in · Battleship", AccountState.load_auth_page),
    (
        "/forgot-password",
        auth_pages.forgot_password_page,
        "Forgot password · Battleship",
        AccountState.load_auth_page,
    ),
    (
        "/reset-password/[reset_token]",
        auth_pages.reset_password_page,
        "New password · Battleship",
        AccountState.load_reset,
    ),
    ("/profile", profile_page, "Your profile · Battleship", AccountState.load_profile),
    ("/player/[player_name]", player_page, player_title(), PlayerPageState.load),
    ("/leaderboard", leaderboard_page, "Leaderboard · Battleship", LeaderboardState.load),
    ("/daily", daily_page, "The daily fleet · Battleship", DailyState.load),
    ("/join", join_page, "Join with a code · Battleship", ContestState.load_join),
    ("/contest/new", new_contest_page, "A new contest · Battleship", ContestState.load_new),
    ("/contest/[contest_code]", contest_page, contest_title(), ContestState.load),
    ("/contest/[contest_code]/replay", race_page, "Replay · Battleship", RaceState.load_race),
    ("/admin", admin_page, admin_title(), AdminState.load),
    ("/404", not_found_page, "No such page · Battleship", PageState.clear),
):
    app.add_page(
        page,
        route,
        title,
        DESCRIPTION,
        image=PICTURE,
        on_load=[on_load, PendingGamesState.load],
    )
