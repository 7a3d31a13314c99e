"""Rematches: asking for one, turning it down, and the match that follows."""

from battleship_app.games.match import Match, Mode, WrongPhase
from battleship_app.games.protocol import Seat
from battleship_app.games.records import Offer, Player, Timing


def next_match(match: Match, match_id: str) -> Match:
    """The next match of the series, with no set-ups yet and the other seat first."""
    match.refuse_in_hunt("played again")
    if not match.ending:
        raise WrongPhase("Finish this game before a rematch.")
    one, two = (
        Player(
            player.person_id,
            player.computer_level,
            player.name,
            player.by_hand,
            earlier_wins=match.wins(seat),
        )
        for seat, player in zip(Seat, match.players, strict=True)
    )
    return Match(
        match_id,
        match.series_id,
        match.kind,
        match.options,
        players=(one, two),
        first=match.first.other,
        name=match.name,
        timing=Timing(match.timing.turn_limit),
        rated=match.rated,
        earlier_draws=match.draws,
        side_by_side=match.side_by_side,
    )


def ask_for_rematch(match: Match, seat: Seat, rematch_id: str) -> Match:
    """Online it takes both: the first to ask makes an offer, and the second accepts it."""
    if match.rematch_id or match.offer == Offer(seat):
        return match
    if match.mode is Mode.ONLINE and match.offer != Offer(seat.other):
        return match._replace(offer=Offer(seat))
    return match._replace(offer=None, rematch_id=rematch_id)


def turn_down_rematch(match: Match, seat: Seat) -> Match:
    """Declines the other's offer, or withdraws one's own."""
    if not match.ending:
        raise WrongPhase("This game is not over yet.")
    if match.offer is None or match.offer.declined:
        return match
    return match._replace(offer=None if match.offer.by is seat else Offer(seat.other, True))
