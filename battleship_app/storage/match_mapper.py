"""Maps a match to rows and back. It is stored as its set-ups and its log, and loaded by replay."""

import json
from collections.abc import Sequence
from typing import Any

from sqlalchemy import Row

from battleship_app.games.match import Match
from battleship_app.games.protocol import Seat
from battleship_app.games.records import Ending, EndReason, Hints, Move, Offer, Player, Rating
from battleship_app.games.timing import Timing


def match_columns(match: Match) -> dict[str, Any]:
    """The columns of a match that can change."""
    return {
        "version": match.version,
        "moves": len(match.log),
        "boards_shown": match.boards_shown,
        "winner": match.ending and match.ending.winner,
        "end_reason": match.ending and match.ending.reason,
        "rematch_id": match.rematch_id,
        "offered_by": match.offer and match.offer.by,
        "declined": bool(match.offer and match.offer.declined),
        "hints": match.hints,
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
        "ratings": player.rating and json.dumps([player.rating, player.new_rating]),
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


def accuracies(match: Match) -> list[dict[str, Any]]:
    return [
        {"match": match.id, "seat": seat, "hits": hits, "shots": shots}
        for seat in Seat
        for hits, shots in [match.game.accuracy(seat) if match.game else (0, 0)]
    ]


def ratings_in(saved: str | None) -> tuple[Rating | None, Rating | None]:
    """A seat's rating at the start of the match, and after its end."""
    before, after = (each and Rating(*each) for each in json.loads(saved or "[null, null]"))
    return before, after


def _player(seat: Row[Any]) -> Player:
    before, after = ratings_in(seat.ratings)
    return Player(
        person_id=seat.person_id,
        computer_level=seat.computer_level,
        name=seat.name,
        by_hand=seat.by_hand,
        setup=json.loads(seat.setup),
        draft=json.loads(seat.draft or "null"),
        earlier_wins=int(seat.earlier_wins),
        rating=before,
        new_rating=after,
        deleted=seat.deleted,
    )


def replay(
    row: Row[Any], seats: Sequence[Row[Any]], moves: Sequence[Row[str, bool]], known: Match | None
) -> Match:
    """`moves` are those that follow the ones in `known`."""
    one, two = map(_player, seats)
    ending = (
        Ending(row.winner and Seat(row.winner), EndReason(row.end_reason))
        if row.end_reason
        else None
    )
    seconds = float(row.seconds_played), float(row.turn_seconds)
    match = Match(
        id=row.id,
        series_id=row.series_id,
        kind=row.kind,
        options=json.loads(row.options),
        players=(one, two),
        first=Seat(row.first_seat),
        name=row.name,
        timing=Timing(row.turn_limit and int(row.turn_limit), *seconds, row.counted_to),
        boards_shown=row.boards_shown,
        ending=ending,
        rated=row.rated,
        short_games_spent=row.short_games_spent,
        offer=row.offered_by and Offer(Seat(row.offered_by), row.declined),
        rematch_id=row.rematch_id,
        earlier_draws=int(row.earlier_draws),
        hints=Hints(row.hints),
        shared=row.shared,
        version=int(row.version),
        played_at=row.played_at,
    )
    start = known if known and known.game else match.begun()
    game, played = start.game, list(start.log)
    for notation, by_clock in moves:
        if game is None:
            raise ValueError("there are moves, but no set-up")
        played.append(Move(game.to_move, notation, by_clock))
        game = game.play(notation)
    saved = ending if ending and ending.reason is EndReason.PLAYED_OUT else None
    replayed = Ending(game.winner, EndReason.PLAYED_OUT) if game and game.is_over else None
    if len(played) != row.moves or replayed != saved:
        raise ValueError("the log does not lead to the saved position")
    return match._replace(game=game, log=tuple(played))
