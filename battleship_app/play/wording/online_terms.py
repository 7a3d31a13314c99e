"""The line that names the rules of an invite, a challenge or the queue."""

from dataclasses import replace

from battleship_app.games.records import TURN_SECONDS
from battleship_app.play.match.new_match import Plan
from battleship_app.play.wording.catalogue import PRESENTERS
from battleship_app.play.wording.game_terms import terms


def online_terms(plan: Plan, rating: str) -> str:
    whose = ["the sender has the head start"] if plan.options.get("headstart") else []
    clock = f"{TURN_SECONDS} seconds a move" if plan.clock else "no clock"
    return terms(plan.kind, plan.options, *whose, clock, rating)


def challenge_terms(plan: Plan, *, received: bool = False) -> str:
    """The placement named is the challenger's own. The other player chooses theirs."""
    shared = online_terms(plan, "rated" if plan.can_be_rated else "unrated")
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
    return online_terms(replace(plan, clock=True), "rated")
