"""The line that names a game's rules and opponent, as in “Classic · salvo · online · rated”."""

from battleship_app.games.match import Mode
from battleship_app.games.match_view import MatchView
from battleship_app.games.protocol import Options
from battleship_app.games.records import TURN_SECONDS
from battleship_app.presenters.catalogue import PRESENTERS
from battleship_app.services.play.new_match import Plan


def mode(view: MatchView) -> str:
    if view.mode is Mode.HUNT:
        return terms(view.kind, view.options)
    if view.mode is Mode.ONLINE:
        before, after = view.ratings[0]
        rated = after if view.ending else before
        return terms(view.kind, view.options, "online", "rated" if rated else "unrated")
    against = f"against {view.name_of(view.viewer.other)}"
    two = "side by side" if view.side_by_side else "two players"
    how = [two if view.mode is Mode.HOT_SEAT else against, *["with hints"] * bool(view.hints)]
    return terms(view.kind, view.options, *how)


def terms(kind: str, options: Options, *more: str) -> str:
    return " · ".join([*PRESENTERS[kind].terms(options), *more])


def local_terms(plan: Plan) -> str:
    names = " and ".join(filter(None, plan.player_names)) or "two players"
    who = f"against {plan.level.capitalize()}" if plan.level else names
    chosen = {
        "side by side": plan.side_by_side,
        "place your own": plan.by_hand,
        f"{TURN_SECONDS} seconds a turn": plan.clock,
    }
    return terms(plan.kind, plan.options, who, *filter(chosen.get, chosen))


def online_terms(plan: Plan, rating: str) -> str:
    whose = ["the sender has the head start"] if plan.options.get("headstart") else []
    return terms(plan.kind, plan.options, *whose, f"{TURN_SECONDS} seconds a turn", rating)


def challenge_terms(plan: Plan, *, received: bool = False) -> str:
    """The placement in them is the challenger's, and binds nobody else."""
    shared = online_terms(plan, "rated" if plan.is_plain else "unrated")
    if not (chosen := placement(plan)):
        return shared
    label = PRESENTERS[plan.kind].choices["placement"].options[chosen].label
    return f"{shared} · {'their' if received else 'your'} placement: {label}"


def placement(plan: Plan) -> str:
    """The value of the plan's placement choice. Empty for a game with nothing to place."""
    if "placement" not in PRESENTERS[plan.kind].choices:
        return ""
    return "manual" if plan.by_hand else "random"


def queue_terms(plan: Plan) -> str:
    return online_terms(plan, "rated")
