"""What the editor says of a fleet: its ships' names, or why it cannot be played."""

from collections import Counter
from typing import TypedDict

from battleship_app.errors import Refusal
from battleship_app.games.battleship.own_fleets import own_rules
from battleship_app.presenters.battleship.choices import CHOICES


class FleetCheck(TypedDict, total=False):
    is_playable: bool
    words: str


def fleet_check(size: str, fleet: str, touching: bool) -> FleetCheck:
    try:
        rules = own_rules(int(size) if CHOICES["size"].offers(size) else 0, fleet, touching)
    except Refusal as refusal:
        return FleetCheck(is_playable=False, words=str(refusal))
    counts = Counter(ship.name for ship in rules.ships)
    names = ", ".join(f"{count} × {name}" if count > 1 else name for name, count in counts.items())
    return FleetCheck(is_playable=True, words=f"Ready to play: {names}.")
