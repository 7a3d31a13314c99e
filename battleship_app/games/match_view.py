"""What a screen may show of a match. Facts are added to it; secrets are never removed."""

from collections.abc import Set
from typing import Generic, NamedTuple, TypeVar

from battleship_app.games.forfeits import may_claim_win
from battleship_app.games.hunts import daily_misses
from battleship_app.games.match import Match, Mode, Phase
from battleship_app.games.protocol import PRESET, Options, Seat, View_co
from battleship_app.games.records import Ending, Hints, Move, Offer, Rating
from battleship_app.games.short_games import giving_up_is_unrated

View = TypeVar("View")

_SEATS = tuple(Seat)


class MatchView(NamedTuple, Generic[View_co]):
    match_id: str
    kind: str
    options: Options
    version: int
    step: int
    name: str
    phase: Phase
    viewer: Seat
    to_act: Seat
    mode: Mode
    hands_over: bool
    begun: bool
    log: tuple[Move, ...]
    names: tuple[str, str]
    wins: tuple[int, int]
    draws: int
    ratings: tuple[tuple[Rating | None, Rating | None], ...]
    """For each seat: at the start, and after the end."""
    seconds_played: float
    seconds_left: float | None
    clock_runs: bool
    ending: Ending | None
    offer: Offer | None
    rematch_id: str | None
    hints: Hints
    game: View_co
    spectating: bool
    resigning_is_unrated: bool
    """In a rated game: whether the viewer's giving up now would change no rating."""
    side_by_side: bool
    """If so, `game` holds only what both seats know, and `viewer` is the seat to move."""
    contest_id: str | None
    people_seats: tuple[Seat, ...]
    """Those that the computer does not hold, and that are not empty."""
    is_unseated: bool
    """Whether it is an online match whose players have yet to be there at once."""
    may_claim_win: bool
    never_began: bool
    at_own_pace: bool
    opponent_is_deleted: bool
    daily_misses: int | None
    """None unless it is a hunt of the daily fleet."""
    moves_seen: int | None = None
    """Set for a player who comes back to a move or an end that is new: how many they had seen."""

    @property
    def own_seat(self) -> Seat | None:
        """The seat that is called "you". At a shared screen, and for a spectator, there is none."""
        return None if self.mode is Mode.HOT_SEAT or self.spectating else self.viewer

    def name_of(self, seat: Seat) -> str:
        return self.names[seat.index]


def view_for(match: Match, person_id: str) -> MatchView:
    viewer = match.seat_of(person_id)
    phase = match.phase(viewer)
    return _view(match, viewer, phase, match.step(person_id), _game_view(match, viewer, phase))


def spectators_view(match: Match) -> MatchView:
    """What both players know, seen from the first seat."""
    game = (
        match.game.view(None)
        if match.game
        else match.rulebook.view_set_up(match.options, Seat.ONE, None)
    )
    phase = Phase.OVER if match.ending else Phase.WAITING
    view = _view(match, Seat.ONE, phase, len(match.log), game)
    return view._replace(
        spectating=True, offer=None, resigning_is_unrated=False, may_claim_win=False
    )


def reviewers_view(match: Match, people: Set[str]) -> MatchView:
    """The view of a finished match, with nothing hidden."""
    assert match.ending
    assert match.game
    if (seated := people & match.people) and match.mode is not Mode.HOT_SEAT:
        return view_for(match, min(seated))
    return spectators_view(match)._replace(game=match.game.reveal())


def _view(match: Match, viewer: Seat, phase: Phase, step: int, game: View) -> MatchView[View]:
    return MatchView(
        match_id=match.id,
        kind=match.kind,
        options={name: each for name, each in match.options.items() if name != PRESET},
        version=match.version,
        step=step,
        name=match.name,
        phase=phase,
        viewer=viewer,
        to_act=viewer if phase is Phase.PLACING else match.to_act,
        mode=match.mode,
        hands_over=match.hands_over,
        begun=match.game is not None,
        log=match.log,
        names=(match.players[0].name_at(Seat.ONE), match.players[1].name_at(Seat.TWO)),
        wins=(match.wins(Seat.ONE), match.wins(Seat.TWO)),
        draws=match.draws,
        ratings=tuple((player.rating, player.new_rating) for player in match.players),
        seconds_played=match.timing.played,
        seconds_left=match.seconds_left,
        clock_runs=match.clock_runs,
        ending=match.ending,
        offer=match.offer,
        rematch_id=match.rematch_id,
        hints=match.hints,
        game=game,
        spectating=False,
        resigning_is_unrated=giving_up_is_unrated(match),
        side_by_side=match.is_side_by_side,
        contest_id=match.contest_id,
        is_unseated=match.is_unseated,
        never_began=bool(match.waits_until and match.ending),
        may_claim_win=may_claim_win(match, viewer),
        at_own_pace=match.at_own_pace,
        daily_misses=daily_misses(match),
        opponent_is_deleted=match.player(viewer.other).deleted,
        people_seats=_SEATS if match.players[1].person_id else _SEATS[:1],
    )


def _game_view(match: Match, viewer: Seat, phase: Phase) -> object:
    player = match.player(viewer)
    hidden = phase is Phase.HANDOVER
    if match.game is None:
        own = None if hidden else player.setup or player.draft
        return match.rulebook.view_set_up(match.options, viewer, own)
    if match.ending and match.mode is not Mode.HUNT:  # others may still be hunting that fleet
        return match.game.reveal()
    if match.is_side_by_side:
        return match.game.view(None, player.draft)
    return match.game.view(None) if hidden else match.game.view(viewer, player.draft)
