"""A match in a few words: its mode, its terms, and how far it has come."""

from battleship_app.games.forfeits import both_have_moved
from battleship_app.games.match import Phase
from battleship_app.games.match_view import MatchView
from battleship_app.games.protocol import Options, Seat
from battleship_app.games.records import Rating
from battleship_app.games.timing import TURN_SECONDS
from battleship_app.presenters import game_screen
from battleship_app.presenters.catalogue import PRESENTERS
from battleship_app.presenters.rich_text import called
from battleship_app.services.online.ratings import is_provisional
from battleship_app.services.play.new_match import Plan


def title(view: MatchView) -> str:
    return view.name or f"{called(view, Seat.ONE)} against {called(view, Seat.TWO)}"


def mode(view: MatchView) -> str:
    if view.online:
        return terms(
            view.kind, view.options, "online", "rated" if view.ratings[0][0] else "unrated"
        )
    against = f"against {view.name_of(view.viewer.other)}"
    how = ["two players" if view.hot_seat else against, *["with hints"] * bool(view.hints)]
    return terms(view.kind, view.options, *how)


def terms(kind: str, options: Options, *more: str) -> str:
    return " · ".join([*PRESENTERS[kind].terms(options), *more])


def online_terms(plan: Plan, rating: str) -> str:
    return terms(plan.kind, plan.options, f"{TURN_SECONDS} seconds a turn", rating)


def standing(view: MatchView) -> str:
    stage = "Watching" if view.spectating else f"Round {PRESENTERS[view.kind].round(view)}"
    drawn = f", {view.draws} drawn" if view.draws else ""
    return f"{stage} · Series {view.wins[0]} – {view.wins[1]}{drawn}"


def quitting(view: MatchView) -> str:
    me, winner = view.name_of(view.viewer), view.name_of(view.viewer.other)
    if not view.online:
        giver = f"{me} gives up" if view.hot_seat else "You give up"
        return f"{giver}, and {winner} wins. To go on later, save it instead."
    if both_have_moved(view.log):
        return f"You resign, and {winner} wins."
    moved = PRESENTERS[view.kind].words.moved
    return f"You have not both {moved} yet, so the game is aborted and does not count."


def rating_text(rating: Rating) -> str:
    return f"{rating.points:.0f}{'?' * is_provisional(rating)}"


def rated_games(games: int) -> str:
    return f"{games:,} rated {'game' if games == 1 else 'games'}"


def rating_change(before: Rating | None, after: Rating | None) -> str:
    return f"{round(after.points) - round(before.points):+}" if before and after else ""


def progress(view: MatchView) -> str:
    presenter = PRESENTERS[view.kind]
    if view.ending:
        return "".join(phrase["text"] for phrase in game_screen.headline(view))
    if not view.begun:
        return presenter.words.setting_up.capitalize()
    mine = view.phase is Phase.TURN and not view.hot_seat
    whose = "Your turn" if mine else f"{view.name_of(view.to_act)} next"
    return " · ".join([f"Round {presenter.round(view)}", whose, *presenter.progress(view)])
