"""The lobby's entry for a saved game."""

from typing import TypedDict

from battleship_app.games.match import Mode, Phase
from battleship_app.games.match_view import MatchView
from battleship_app.games.protocol import Seat
from battleship_app.games.records import SILENCE_TO_CLAIM
from battleship_app.play.match.match_watch import SavedGame
from battleship_app.play.wording import game_terms, game_text
from battleship_app.play.wording.catalogue import PRESENTERS
from battleship_app.play.wording.protocol import called
from battleship_app.web.rich_text import as_text
from battleship_app.web.urls import game_url, review_url


def title(view: MatchView) -> str:
    first = view.own_seat or Seat.ONE
    return view.name or f"{called(view, first)} against {called(view, first.other)}"


def progress(view: MatchView) -> str:
    presenter = PRESENTERS[view.kind]
    if view.ending and view.mode is Mode.ONLINE:
        return f"{as_text(game_text.headline(view)).rstrip('!')}. {game_text.last_event(view)}"
    if view.ending:
        return as_text(game_text.headline(view))
    if view.may_claim_win:
        return f"No move for {SILENCE_TO_CLAIM.days} days, so you can claim the win"
    if view.at_own_pace:
        return game_text.last_event(view) or game_text.page_title(view)
    if not view.begun:
        return presenter.words.setting_up.capitalize()
    mine = view.phase is Phase.TURN and view.mode is not Mode.HOT_SEAT
    whose = "Your turn" if mine else f"{view.name_of(view.to_act)} next"
    return f"Round {presenter.round(view)} · {whose}"


class GameEntry(TypedDict):
    id: str
    step: int
    url: str
    title: str
    mode: str
    progress: str
    whose_move: str
    """`theirs` while the browser waits for an opponent, and otherwise `yours`."""
    is_online: bool
    age: int
    """Seconds since it was last played."""
    names: list[str]
    """Those in its texts, which are not to be translated."""


def open_games(games: list[SavedGame]) -> list[GameEntry]:
    """First those in which a friend waits for the player, and last those that wait for a friend."""
    entries = [game_entry(game) for game in games]
    return sorted(entries, key=lambda each: (each["whose_move"] == "theirs", not each["is_online"]))


def result_entry(game: SavedGame) -> GameEntry:
    """It leads to the end screen, and not to the review."""
    entry = game_entry(game)
    entry["url"] = game_url(game.match_id)
    return entry


def game_entry(game: SavedGame) -> GameEntry:
    view = game.view
    return GameEntry(
        id=game.match_id,
        step=view.step if view else 0,
        url=(review_url if view and view.ending else game_url)(game.match_id),
        title=title(view) if view else "Damaged game",
        mode=game_terms.mode(view) if view else "Its save cannot be read",
        progress=progress(view).removesuffix(".") if view else "",
        whose_move="theirs" if view and view.phase is Phase.WAITING else "yours",
        is_online=bool(view and view.mode is Mode.ONLINE),
        age=int(game.age.total_seconds()),
        names=[*view.names, view.name] if view else [],
    )
