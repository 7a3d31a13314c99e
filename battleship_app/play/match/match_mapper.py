"""Maps a match to rows and back. It is stored as its set-ups and its log, and loaded by replay."""

import json
from collections.abc import Sequence
from datetime import datetime
from typing import Any

from pydantic import BaseModel, ConfigDict, Json, TypeAdapter, ValidationError
from sqlalchemy import Row

from battleship_app.errors import Refusal
from battleship_app.games.catalogue import RULEBOOKS
from battleship_app.games.match import Match
from battleship_app.games.protocol import Seat
from battleship_app.games.records import (
    Ending,
    EndReason,
    Hints,
    Move,
    Offer,
    Player,
    Rating,
    Timing,
)

_CHECKED = ConfigDict(from_attributes=True, allow_inf_nan=False, hide_input_in_errors=True)
_RATINGS = TypeAdapter(tuple[Rating | None, Rating | None], config=_CHECKED)


class Malformed(Refusal):
    """The rows hold something that no match is saved as. The message is for the log."""


class _SavedSeat(BaseModel):
    """SQLite lets any value into any column, so each is checked before the rules see it."""

    model_config = _CHECKED

    person_id: str | None
    computer_level: str | None
    name: str
    by_hand: bool
    setup: Json[Any]
    draft: Json[Any] | None
    earlier_wins: int
    ratings: str | None
    deleted: bool


class _SavedMatch(BaseModel):
    model_config = _CHECKED

    id: str
    series_id: str
    kind: str
    options: Json[dict[str, Any]]
    first_seat: Seat
    version: int
    moves: int
    boards_shown: bool
    winner: Seat | None
    end_reason: EndReason | None
    rematch_id: str | None
    played_at: datetime
    name: str
    turn_limit: int | None
    seconds_played: float
    turn_seconds: float
    counted_to: datetime | None
    rated: bool
    short_games_spent: bool
    offered_by: Seat | None
    declined: bool
    hints: Hints
    shared: bool
    earlier_draws: int
    side_by_side: bool
    contest_id: str | None
    closes_at: datetime | None
    account_id: str | None
    waits_until: datetime | None
    gone_seat: Seat | None


def match_columns(match: Match) -> dict[str, Any]:
    """The columns of a match that can change."""
    return {
        "version": match.version,
        "moves": len(match.log),
        "boards_shown": match.boards_shown,
        "side_by_side": match.side_by_side,
        "winner": match.ending.winner if match.ending else None,
        "end_reason": match.ending.reason if match.ending else None,
        "rematch_id": match.rematch_id,
        "offered_by": match.offer.by if match.offer else None,
        "declined": bool(match.offer and match.offer.declined),
        "hints": match.hints,
        "gone_seat": match.gone,
        "due_seat": match.to_act if match.at_own_pace and not match.ending else None,
        "shared": match.shared,
        "name": match.name,
        "played_at": match.played_at,
        "seconds_played": match.timing.played,
        "turn_seconds": match.timing.turn,
        "counted_to": match.timing.counted_to,
    }


def seat_columns(player: Player) -> dict[str, Any]:
    return {
        "person_id": player.person_id,
        "computer_level": player.computer_level,
        "name": player.name,
        "deleted": player.deleted,
        "by_hand": player.by_hand,
        "setup": json.dumps(player.setup),
        "draft": json.dumps(player.draft),
        "earlier_wins": player.earlier_wins,
        "ratings": json.dumps([player.rating, player.new_rating]) if player.rating else None,
    }


def new_moves(before: Match, after: Match) -> list[dict[str, Any]]:
    return [
        {
            "match_id": after.id,
            "number": number,
            "notation": move.notation,
            "by_clock": move.by_clock,
            "played_at": after.played_at,
        }
        for number, move in enumerate(after.log[len(before.log) :], start=len(before.log) + 1)
    ]


def accuracy(match: Match, seat: Seat) -> dict[str, Any]:
    hits, shots = match.game.accuracy(seat) if match.game else (0, 0)
    return {"match": match.id, "seat": seat, "hits": hits, "shots": shots}


def ratings_in(saved: str | None) -> tuple[Rating | None, Rating | None]:
    """A seat's rating at the start of the match, and after its end."""
    return _RATINGS.validate_json(saved or "[null, null]")


def _player(row: Row[Any]) -> Player:
    seat = _SavedSeat.model_validate(row)
    before, after = ratings_in(seat.ratings)
    return Player(
        person_id=seat.person_id,
        computer_level=seat.computer_level,
        name=seat.name,
        by_hand=seat.by_hand,
        setup=seat.setup,
        draft=seat.draft,
        earlier_wins=seat.earlier_wins,
        rating=before,
        new_rating=after,
        deleted=seat.deleted,
    )


def replay(
    row: Row[Any], seats: Sequence[Row[Any]], moves: Sequence[Row[str, bool]], known: Match | None
) -> Match:
    """`moves` are those that follow the ones in `known`. Raises Malformed, or what the rules do."""
    try:
        saved = _SavedMatch.model_validate(row)
        players = [_player(seat) for seat in seats]
    except ValidationError as error:
        raise Malformed(str(error)) from error
    if len(players) != len(Seat) or saved.kind not in RULEBOOKS:
        raise Malformed("a seat is missing, or the game is unknown")
    match = _before_any_move(saved, *players)
    start = known if known and known.game else match.begun()
    game, played = start.game, list(start.log)
    if game and not all(isinstance(player.draft, str | None) for player in players):
        raise Malformed("the draft of a move is not a text")
    for notation, by_clock in moves:
        if game is None or not isinstance(notation, str):
            raise Malformed("a move has no set-up before it, or is not a text")
        played.append(Move(game.to_move, notation, by_clock))
        game = game.play(notation)
    ending = match.ending if saved.end_reason is EndReason.PLAYED_OUT else None
    replayed = Ending(game.winner, EndReason.PLAYED_OUT) if game and game.is_over else None
    if len(played) != saved.moves or replayed != ending:
        raise Malformed("the log does not lead to the saved position")
    return match._replace(game=game, log=tuple(played))


def _before_any_move(saved: _SavedMatch, one: Player, two: Player) -> Match:
    return Match(
        id=saved.id,
        series_id=saved.series_id,
        kind=saved.kind,
        options=saved.options,
        players=(one, two),
        first=saved.first_seat,
        name=saved.name,
        timing=Timing(saved.turn_limit, saved.seconds_played, saved.turn_seconds, saved.counted_to),
        boards_shown=saved.boards_shown,
        side_by_side=saved.side_by_side,
        contest_id=saved.contest_id,
        closes_at=saved.closes_at,
        account_id=saved.account_id,
        waits_until=saved.waits_until,
        gone=saved.gone_seat,
        ending=Ending(saved.winner, saved.end_reason) if saved.end_reason else None,
        rated=saved.rated,
        short_games_spent=saved.short_games_spent,
        offer=Offer(saved.offered_by, saved.declined) if saved.offered_by else None,
        rematch_id=saved.rematch_id,
        earlier_draws=saved.earlier_draws,
        hints=saved.hints,
        shared=saved.shared,
        version=saved.version,
        played_at=saved.played_at,
    )
