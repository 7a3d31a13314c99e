"""Builds the app: its pages, its middleware and its background tasks."""

import os
import sys

import reflex as rx
from starlette.types import ASGIApp

from battleship_app.accounts import auth_pages
from battleship_app.accounts.account_nav import account_nav
from battleship_app.accounts.account_state import AccountState
from battleship_app.accounts.avatars.routes import AVATAR_ROUTES
from battleship_app.accounts.profile_page import profile_page
from battleship_app.accounts.public_names import PublicNames
from battleship_app.accounts.routes import account_forms
from battleship_app.accounts.sessions import Sessions
from battleship_app.admin.admin_page import admin_card, admin_page, admin_title
from battleship_app.admin.admin_state import AdminState
from battleship_app.coach import coach_extras, hints_state
from battleship_app.coach.battleship import hints
from battleship_app.coach.connect_four import review_parts as disc_coach
from battleship_app.coach.record.record_page import (
    OwnRecordState,
    milestones,
    record_link,
    record_page,
)
from battleship_app.coach.retry_page import retry_page
from battleship_app.coach.retry_state import RetryState
from battleship_app.coach.review_page import review_page
from battleship_app.coach.review_state import ReviewState
from battleship_app.contests import hunt_screen
from battleship_app.contests.choices import new_contest_url
from battleship_app.contests.contest_state import ContestState
from battleship_app.contests.forms import daily_page, join_page, new_contest_page
from battleship_app.contests.hunt_result import (
    SHOWS_FLEET,
    how_near,
    hunt_result,
    start_hunt_result,
)
from battleship_app.contests.lobby_cards import (
    OwnContestsState,
    contests_card,
    daily_card,
    own_contests,
    past_contests,
)
from battleship_app.contests.table.download import TABLE_FILE
from battleship_app.contests.table.race_page import RaceState, race_page
from battleship_app.contests.table.table_page import contest_page, contest_title
from battleship_app.contests.transfer.offer import TransferState, transfer_offer
from battleship_app.core.garbage import keep_collecting
from battleship_app.core.runtime import service
from battleship_app.core.settings import settings
from battleship_app.errors import CannotStart
from battleship_app.games.hunts import HUNT_KIND
from battleship_app.migrations.migrate import ALREADY_PREPARED, prepare_storage
from battleship_app.online import after_move, online_extras
from battleship_app.online.invites.challenge_panel import CHALLENGES_IN_PANELS, follow_challenges
from battleship_app.online.invites.invite_page import CONTEST_URLS, InviteState, invite_page
from battleship_app.online.pending_banners import (
    ACCOUNT_LOADERS,
    PendingGamesState,
    app_badge,
    open_invites,
    pending_games,
    with_games_due,
)
from battleship_app.online.queue.place_banners import OwnPlacesState, kept_place
from battleship_app.online.queue.queue_page import (
    QueuedPlayersState,
    QueueState,
    queue_page,
    queue_title,
    queued_count,
    queued_players,
)
from battleship_app.online.ratings.leaderboard_page import (
    LeaderboardState,
    leaderboard_link,
    leaderboard_page,
)
from battleship_app.online.ratings.player_page import PlayerPageState, player_page, player_title
from battleship_app.online.sidebar import chat_button, online_sidebar
from battleship_app.online.unseated_game import unseated_game
from battleship_app.play import extras
from battleship_app.play.extras import Slot
from battleship_app.play.game_page import game_page
from battleship_app.play.game_state import GameState
from battleship_app.play.lobby_page import lobby_page
from battleship_app.play.lobby_state import LobbyState
from battleship_app.social.friends_panel import PANEL_PARTS
from battleship_app.social.panels import (
    page_confirmation,
    panel,
    panel_buttons,
    questions,
    with_listed_names,
)
from battleship_app.social.social_state import FEED_LISTENERS, SocialState
from battleship_app.web.components import frame
from battleship_app.web.components.scripts import page_scripts
from battleship_app.web.http.guests import SET_COOKIE_SCRIPT
from battleship_app.web.http.link_previews import DESCRIPTION, PICTURE
from battleship_app.web.http.middleware import default_site, with_middleware
from battleship_app.web.missing_page import MissingState, not_found_page
from battleship_app.web.page_state import NAME_RULES, report_fault, report_page_fault
from battleship_app.web.reflex_compat.app_internals import is_production, replace_overlay
from battleship_app.web.sockets.guard import SocketGuard
from battleship_app.worker import run_worker, stop_when_outdated

STYLES = (  # a later sheet overrides an earlier one
    *("web/base", "web/header", "web/choices", "play/lobby"),
    *("play/game-screen", "play/end-screen", "play/board"),
    *("play/battleship", "play/connect-four", "play/ships", "coach/heat-map"),
    *("play/battleship-effects", "play/battleship-cards", "play/battleship-layouts"),
    *("online/online", "online/online-sidebar", "social/social", "online/player-page"),
    *("coach/review", "coach/retry", "coach/rack-marks"),
    *("contests/hunts", "contests/contests", "contests/big-screen", "coach/record"),
    *("play/fleet-editor", "admin/admin", "web/forced-colours"),
)

# The parts of every page that come from the features, each list in the order of the page.
frame.HEADER_SIGNS.append(kept_place)
frame.HEADER_BUTTONS.append(panel_buttons)
frame.ACCOUNT_CONTROLS.append(account_nav)
frame.PANELS.append(panel)
frame.BANNERS.append(pending_games)
frame.OFFERS.append(transfer_offer)
frame.ALERT_WRAPPERS.append(with_listed_names)
frame.OVERLAYS.extend([page_confirmation, questions, app_badge])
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
guard = SocketGuard(app, sessions=lambda: service(Sessions))
app.register_lifespan_task(run_worker, site=default_site())
app.register_lifespan_task(stop_when_outdated)
app.register_lifespan_task(keep_collecting, open_sockets=guard.open_sockets)

PANEL_PARTS.append(CHALLENGES_IN_PANELS)
FEED_LISTENERS.append(follow_challenges)
ACCOUNT_LOADERS.extend([SocialState.watch, OwnPlacesState.watch, TransferState.load])
CONTEST_URLS[HUNT_KIND] = new_contest_url

# What the later features add to the lobby and the game screen.
extras.SLOT_PARTS += [
    (Slot.LOBBY_LINKS, record_link),
    (Slot.LOBBY_LINKS, leaderboard_link),
    (Slot.LOBBY_LINKS, after_move.stop_notifying),
    (Slot.ABOVE_FORM, pending_games),
    (Slot.STRANGER_TILE, queued_count),
    (Slot.BELOW_FORM, queued_players),
    (Slot.SAVED_GAMES, own_contests),
    (Slot.SAVED_GAMES, open_invites),
    (Slot.LOBBY_CARDS, daily_card),
    (Slot.LOBBY_CARDS, contests_card),
    (Slot.LOBBY_FOOT, past_contests),
    (Slot.LOBBY_FOOT, admin_card),
    (Slot.UNSEATED_GAME, unseated_game),
    (Slot.ONLINE_TOOLS, chat_button),
    (Slot.GAME_MENU, after_move.stop_notifying_in_game),
    (Slot.ONLINE_SIDEBAR, online_sidebar),
    (Slot.ABOVE_HEADLINE, hunt_screen.above_headline),
    (Slot.BESIDE_HEADLINE, how_near),
    (Slot.BESIDE_HEADLINE, hunt_screen.hunter),
    (Slot.BELOW_REPORT, hunt_screen.shells),
    (Slot.BELOW_BOARDS, hunt_screen.rivals_under_grid),
    (Slot.BELOW_REPORT, hints_state.nudge_words),
    (Slot.BELOW_REPORT, after_move.after_move),
    (Slot.BOARD_HEAD, hints.hint_scale),
    (Slot.BOARD_HEAD, hints_state.hint_button),
    (Slot.ENEMY_BOARD_OVERLAY, hints.nudge_marks),
    (Slot.REMATCH_OFFER, online_extras.away_note),
    (Slot.ABOVE_SCORECARD, after_move.after_game),
    (Slot.ABOVE_SCORECARD, milestones),
    (Slot.SCORECARD_ROWS, coach_extras.grade_rows),
    (Slot.HUNT_RESULT, hunt_result),
]
extras.CELL_SHADES["battleship"].append(hints.hint_shade)
extras.CELL_SHADES["connect-four"].append(disc_coach.hint_shade)
extras.SHOWS_FINISHED_HUNT.append(SHOWS_FLEET)
extras.GAME_WATCHERS += [
    online_extras.start_chat,
    online_extras.start_seating,
    online_extras.go_to_invite,
    after_move.start_after_move,
    start_hunt_result,
    hunt_screen.start_rivals,
    hints_state.start_hints,
    coach_extras.start_grades,
    coach_extras.start_milestones,
]
extras.LOBBY_WATCHERS += [
    OwnContestsState.watch,
    QueuedPlayersState.watch,
    LeaderboardState.look_for_leaders,
]
extras.LOGGED_IN_LOBBY_WATCHERS.append(AdminState.watch_report_count)
extras.SAVED_GAMES_SLOT_ROWS += [
    OwnContestsState.own_contests.length(),
    PendingGamesState.open_invites.length(),
]
extras.ONLINE_STARTS.update(friend=online_extras.invite_friend, stranger=online_extras.join_queue)

for route, page, title, on_load in (
    ("/", lobby_page, "Battleship", LobbyState.load),
    ("/game/[game_id]", game_page, online_extras.title_or_call(), GameState.load),
    ("/game/[game_id]/review", review_page, "Review · Battleship", ReviewState.load),
    ("/game/[game_id]/retry", retry_page, "Retry mistakes · Battleship", RetryState.load),
    ("/record", record_page, "Your record · Battleship", OwnRecordState.load),
    ("/queue", queue_page, queue_title(), QueueState.load),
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
    ("/404", not_found_page, "No such page · Battleship", MissingState.load),
):
    app.add_page(
        page,
        route,
        with_games_due(title),
        DESCRIPTION,
        image=PICTURE,
        on_load=[on_load, PendingGamesState.load],
    )
