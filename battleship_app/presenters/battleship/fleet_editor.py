"""What the editor says of a fleet: its ships' names, or why it cannot be played."""

from collections import Counter
from typing import TypedDict

from battleship_app.games.battleship.options import CUSTOM, rules_of
from battleship_app.games.protocol import Options
from battleship_app.presenters.battleship.choices import CHOICES


class FleetCheck(TypedDict, total=False):
    is_playable: bool
    words: str


def drawn_options(size: str, fleet: str, touching: bool) -> Options:
    side = int(size) if CHOICES["size"].offers(size) else 0
    return {"rules": CUSTOM, "size": side, "fleet": fleet, "touching": touching}


def playable(checked: Options) -> FleetCheck:
    counts = Counter(ship.name for ship in rules_of(checked).ships)
    names = ", ".join(f"{count} × {name}" if count > 1 else name for name, count in counts.items())
    return FleetCheck(is_playable=True, words=f"Ready to play: {names}.")
