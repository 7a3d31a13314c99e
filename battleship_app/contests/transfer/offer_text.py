"""Names what an account can bring over from its browser."""

from datetime import date
from typing import TypedDict

from battleship_app.contests.transfer.transfer_queries import Offer
from battleship_app.contests.transfer.transfers import Part
from battleship_app.web.rich_text import counted

MOST_NAMED = 3
BROUGHT_OVER = "They are in your account now."


class OfferLine(TypedDict):
    part: str
    text: str
    names: list[str]
    """Those in the text, which are not to be translated."""


def offer_lines(offer: Offer) -> list[OfferLine]:
    lines: list[OfferLine] = []

    def add(part: Part, text: str, *names: str) -> None:
        lines.append(OfferLine(part=part.value, text=text, names=list(names)))

    if offer.open_games or offer.invites:
        opponents = [game.opponent for game in offer.open_games]
        title = "A game" if len(opponents) == 1 else "Games"
        parts = [f"{title} against {_listed(opponents)}"] if opponents else []
        if offer.invites:
            parts.append(counted(len(offer.invites), "open invite"))
        add(Part.ONLINE, ", and ".join(parts), *opponents[:MOST_NAMED])
    if offer.dailies:
        days = [date.fromisoformat(hunt.contest_id) for hunt in offer.dailies]
        title = "The daily fleet" if len(days) == 1 else "The daily fleets"
        add(Part.DAILIES, f"{title} of {_listed([f'{day.day} {day:%B}' for day in days])}")
    if offer.games:
        add(
            Part.GAMES, "1 finished game" if offer.games == 1 else f"{offer.games:,} finished games"
        )
    if offer.entries:
        places = [f"as {each.nickname} in “{each.contest_name}”" for each in offer.entries]
        named = offer.entries[:MOST_NAMED]
        names = [name for each in named for name in (each.nickname, each.contest_name)]
        add(Part.ENTRIES, f"Playing {_listed(places)}", *names)
    if offer.contests:
        names = [each.name for each in offer.contests]
        title = "Running the contest" if len(names) == 1 else "Running the contests"
        quoted = [f"“{name}”" for name in names]
        add(Part.CONTESTS, f"{title} {_listed(quoted)}", *names[:MOST_NAMED])
    return lines


def _listed(items: list[str]) -> str:
    if len(items) > MOST_NAMED:
        items = [*items[:MOST_NAMED], f"{len(items) - MOST_NAMED:,} more"]
    *others, last = items
    return f"{', '.join(others)} and {last}" if others else last
