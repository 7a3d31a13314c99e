"""What a player might try next, going by their record."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import TypedDict

from battleship_app.computer.levels import Level
from battleship_app.games.catalogue import KINDS
from battleship_app.presenters.catalogue import PRESENTERS
from battleship_app.presenters.protocol import CoachPresenter, MistakeKind
from battleship_app.presenters.urls import lobby_url, retry_url
from battleship_app.services.record.record import PlayerRecord
from battleship_app.storage.record import GradedGame, Tally

MOST_SUGGESTIONS = 3


class Suggestion(TypedDict):
    text: str
    action: str
    url: str


def commonest_mistake(games: list[GradedGame]) -> tuple[MistakeKind, int] | None:
    """With how often it was made. Of two that are as common, the one that was made last."""
    counts = Counter(kind for game in games for kind in _mistakes_in(game))
    return counts.most_common(1)[0] if counts else None


def suggestions(record: PlayerRecord) -> list[Suggestion]:
    return list(islice(_suggestions(record), MOST_SUGGESTIONS))


def _suggestions(record: PlayerRecord) -> Iterator[Suggestion]:
    if mistake := commonest_mistake(record.recent):
        games = (game for game in record.recent if mistake[0] in _mistakes_in(game))
        if game := next((game for game in games if game.can_be_opened), None):
            text = "Practise on the latest game that had your commonest mistake."
            yield Suggestion(text=text, action="Retry mistakes", url=retry_url(game.match_id))
    yield from _next_level(KINDS[0], record.tallies)
    today = record.calendar.hunts.get(record.calendar.today.isoformat())
    if not (today and today.finished):
        yield Suggestion(text="Today’s fleet is still afloat.", action="Play today’s", url="/daily")
    for kind in KINDS[1:]:
        yield from _next_level(kind, record.tallies)
    text = "Set your friends the same fleets, and see who sinks them first."
    yield Suggestion(text=text, action="New contest", url="/contest/new")


def _next_level(kind: str, tallies: list[Tally]) -> Iterator[Suggestion]:
    """The one above the best that they have beaten outside practice."""
    won = {
        each.opponent for each in tallies if each.kind == kind and each.wins and not each.practice
    }
    levels, title = list(Level), PRESENTERS[kind].title
    beaten = max((rank for rank, level in enumerate(levels, start=1) if level in won), default=0)
    for level in levels[beaten : beaten + 1]:
        name = level.capitalize()
        text = f"Go for your first win against {name} at {title}."
        if beaten:
            text = f"You have beaten {levels[beaten - 1].capitalize()} at {title}. {name} is next."
        url = lobby_url(kind, opponent="computer", level=level)
        yield Suggestion(text=text, action=f"Play {name}", url=url)


def _mistakes_in(game: GradedGame) -> list[MistakeKind]:
    presenter = PRESENTERS.get(game.kind)
    kinds = presenter.mistake_kinds if isinstance(presenter, CoachPresenter) else {}
    return [kinds[name] for name in game.mistakes if name in kinds]
