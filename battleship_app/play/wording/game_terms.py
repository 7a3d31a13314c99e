"""The line that names a game's rules and opponent, as in “Classic · salvo · online · rated”."""

from battleship_app.games.match import Mode
from battleship_app.games.match_view import MatchView
from battleship_app.games.protocol import Options
from battleship_app.games.records import TURN_SECONDS
from battleship_app.play.match.new_match import Plan
from battleship_app.play.wording.catalogue import PRESENTERS


def mode(view: MatchView) -> str:
    match view.mode:
        case Mode.HOT_SEAT:
            how = ["side by side" if view.side_by_side else "two players"]
        case Mode.COMPUTER:
            how = [f"against {view.name_of(view.viewer.other)}"]
            if view.hints:
                how.append("with hints")
        case Mode.ONLINE:
            before, after = view.ratings[0]
            rating = after if view.ending else before
            how = ["no clock" if view.at_own_pace else "online", "rated" if rating else "unrated"]
        case Mode.HUNT | Mode.INVITE:
            how = []
    return terms(view.kind, view.options, *how)


def terms(kind: str, options: Options, *more: str) -> str:
    return " · ".join([*PRESENTERS[kind].terms(options), *more])


def local_terms(plan: Plan) -> str:
    names = " and ".join(filter(None, plan.player_names)) or "two players"
    how = [f"against {plan.level.capitalize()}" if plan.level else names]
    if plan.side_by_side:
        how.append("side by side")
    if plan.by_hand:
        how.append("place your own")
    if plan.clock:
        how.append(f"{TURN_SECONDS} seconds a move")
    return terms(plan.kind, plan.options, *how)
