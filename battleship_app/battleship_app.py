"""Builds the app: its pages, its middleware and its background tasks."""

import os
import sys

import reflex as rx
from starlette.types import ASGIApp

from battleship_app.components import frame
from battleship_app.components.account_nav import account_nav
from battleship_app.components.pending_games import (
    ACCOUNT_LOADERS,
    PendingGamesState,
    kept_place,
    pending_games,
)
from battleship_app.components.scripts import page_scripts
from battleship_app.components.social.challenges import CHALLENGES_IN_PANELS, follow_challenges
from battleship_app.components.social.friends import PANEL_PARTS
from battleship_app.components.social.panels import (
    page_confirmation,
    panel,
    panel_buttons,
    questions,
    with_listed_names,
)
from battleship_app.errors import CannotStart
from battleship_app.games.catalogue import KINDS
from battleship_app.games.hunts import HUNT_KIND
from battleship_app.garbage import keep_collecting
from battleship_app.pages import auth_pages, coach_extras, extras, online_extras
from battleship_app.pages.admin.page import admin_card, admin_page, admin_title
from battleship_app.pages.battleship import hints
from battleship_app.pages.contests.forms import daily_page, join_page, new_contest_page
from battleship_app.pages.contests.hunt_result import against_par, hunt_result, start_hunt_result
from battleship_app.pages.contests.lobby import (
    OwnContestsState,
    contests_card,
    daily_card,
    own_contests,
)
from battleship_app.pages.contests.race import RaceState, race_page
from battleship_app.pages.contests.table import contest_page, contest_title
from battleship_app.pages.extras import Slot
from battleship_app.pages.game import game_page
from battleship_app.pages.invite import CONTEST_URLS, InviteState, invite_page
from battleship_app.pages.leaderboard import LeaderboardState, leaderboard_page
from battleship_app.pages.lobby import lobby_page
from battleship_app.pages.missing import not_found_page
from battleship_app.pages.online_sidebar import chat_button, online_sidebar
from battleship_app.pages.player import PlayerPageState, player_page, player_title
from battleship_app.pages.profile import profile_page
from battleship_app.pages.queue import QueuedPlayersState, QueueState, queue_page, queued_players
from battleship_app.pages.record import OwnRecordState, milestones, record_card, record_page
from battleship_app.pages.retry import retry_page
from battleship_app.pages.review import review_page
from battleship_app.pages.unseated_game import unseated_game
from battleship_app.presenters.contests.new_contest import new_contest_url
from battleship_app.reflex_compat.app_internals import is_production, replace_overlay
from battleship_app.routes.accounts import account_forms
from battleship_app.routes.avatars import AVATAR_ROUTES
from battleship_app.routes.contests import TABLE_FILE
from battleship_app.routes.guests import SET_COOKIE_SCRIPT
from battleship_app.routes.link_previews import DESCRIPTION, PICTURE
from battleship_app.routes.middleware import default_site, with_middleware
from battleship_app.routes.socket_guard import SocketGuard
from battleship_app.services.accounts.sessions import Sessions
from battleship_app.services.public_names import PublicNames
from battleship_app.services.runtime.runtime import service
from battleship_app.settings import settings
from battleship_app.states.account import AccountState
from battleship_app.states.admin import AdminState
from battleship_app.states.contest import ContestState
from battleship_app.states.game import GameState
from battleship_app.states.lobby import LobbyState
from battleship_app.states.page import NAME_RULES, PageState, report_fault, report_page_fault
from battleship_app.states.retry import RetryState
from battleship_app.states.review import ReviewState
from battleship_app.states.social import FEED_LISTENERS, SocialState
from battleship_app.states.transfer import TransferState, transfer_offer
from battleship_app.storage.migrate import ALREADY_PREPARED, prepare_storage
from battleship_app.worker import run_worker, stop_when_outdated

STYLES = (  # a later sheet overrides an earlier one
    *("base", "header", "lobby", "game-screen", "end-screen", "board", *KINDS, "ships", "heat-map"),
    *("battleship-effects", "battleship-cards", "battleship-layouts", "online", "online-sidebar"),
    *("social", "player-page", "review", "retry", "hunts", "contests", "record", "fleet-editor"),
    *("admin", "forced-colours"),
)

# The parts of every page that come from the features, each list in the order of the page.
frame.HEADER_SIGNS.append(kept_place)
frame.HEADER_BUTTONS.append(panel_buttons)
frame.ACCOUNT_CONTROLS.append(account_nav)
frame.PANELS.append(panel)
frame.BANNERS.append(pending_games)
frame.OFFERS.append(transfer_offer)
frame.ALERT_WRAPPERS.append(with_listed_names)
frame.OVERLAYS.extend([page_confirmation, questions])
NAME_RULES.append(lambda account_id: service(PublicNames).may_type(account_id))


def with_routes(reflex: ASGIApp) -> ASGIApp:
    return with_middleware(
        reflex, [*account_forms(site=default_site()), *AVATAR_ROUTES, TABLE_FILE]
    )


if ALREADY_PREPARED not in os.environ:
    try:
        prepare_storage(settings())
    except CannotStart as error:
        sys.exit(str(error))

app = rx.App(
    stylesheets=[f"/styles/{name}.css" for name in STYLES],
    reset_style=False,
    html_lang="en",
    head_components=[
        *frame.head(),
        *([] if is_production() else [rx.el.script(SET_COOKIE_SCRIPT)]),
    ],
    # Reflex's own notices are toasts; the frame has ours, at a fraction of the bytes.
    toaster=None,
    api_transformer=with_routes,
    backend_exception_handler=report_fault,
    frontend_exception_handler=report_page_fault,
)
replace_overlay(app, page_scripts)
SocketGuard(app, sessions=lambda: service(Sessions))
app.register_lifespan_task(run_worker, site=default_site())
app.register_lifespan_task(stop_when_outdated)
app.register_lifespan_task(keep_collecting)

PANEL_PARTS.append(CHALLENGES_IN_PANELS)
FEED_LISTENERS.append(follow_challenges)
ACCOUNT_LOADERS.extend([SocialState.watch, TransferState.load])
CONTEST_URLS[HUNT_KIND] = new_contest_url

# What the later features add to the lobby and the game screen.
extras.SLOT_PARTS += [
    (Slot.ABOVE_FORM, pending_games),
    (Slot.BELOW_START_BUTTON, online_extras.online_ways),
    (Slot.BELOW_FORM, queued_players),
    (Slot.SAVED_GAMES, own_contests),
    (Slot.LOBBY_CARDS, daily_card),
    (Slot.LOBBY_CARDS, contests_card),
    (Slot.LOBBY_CARDS, record_card),
    (Slot.LOBBY_FOOT, admin_card),
    (Slot.UNSEATED_GAME, unseated_game),
    (Slot.ONLINE_TOOLS, chat_button),
    (Slot.ONLINE_SIDEBAR, online_sidebar),
    (Slot.BESIDE_HEADLINE, against_par),
    (Slot.BELOW_REPORT, hints.nudge_words),
    (Slot.ENEMY_BOARD_HEAD, hints.hint_controls),
    (Slot.ENEMY_BOARD_OVERLAY, hints.nudge_marks),
    (Slot.REMATCH_OFFER, online_extras.away_note),
    (Slot.ABOVE_SCORECARD, milestones),
    (Slot.SCORECARD_ROWS, coach_extras.grade_rows),
    (Slot.HUNT_RESULT, hunt_result),
]
extras.ENEMY_CELL_SHADES.append(hints.hint_shade)
extras.GAME_WATCHERS += [
    online_extras.start_chat,
    online_extras.start_seating,
    start_hunt_result,
    hints.start_hints,
    coach_extras.start_grades,
    coach_extras.start_milestones,
]
extras.LOBBY_WATCHERS += [OwnContestsState.watch, QueuedPlayersState.watch]
extras.LOGGED_IN_LOBBY_WATCHERS.append(AdminState.watch_report_count)
extras.SAVED_GAMES_SLOT_IS_USED.append(OwnContestsState.own_contests.bool())
extras.FORM_BUTTONS.update(invite=online_extras.invite_friend, online=online_extras.join_queue)

for route, page, title, on_load in (
    ("/", lobby_page, "Battleship", LobbyState.load),
    ("/game/[game_id]", game_page, online_extras.title_or_call(), GameState.load),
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
    ("/daily", daily_page, "The daily fleet · Battleship", ContestState.load_daily),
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
