"""Reads Battleship's options. Each function raises UnknownRules for one that it cannot use.

| option | holds |
|---|---|
| `rules` | a preset's name, or `custom` with `size` and `fleet` |
| `names` | for `custom`: the preset whose ships' names it uses |
| `touching`, `firing`, `hits`, `headstart`, `hunt` | optional |
| `rule_set` | the title, grid and ships in full, as they were when the match began |
"""

from dataclasses import replace
from functools import lru_cache

from battleship_app.games.battleship.errors import UnknownRules
from battleship_app.games.battleship.firing import Firing
from battleship_app.games.battleship.own_fleets import as_text, from_text, own_rules, require_room
from battleship_app.games.battleship.rule_sets import RULE_SETS, RuleSet
from battleship_app.games.protocol import PRESET, Json, Options

CUSTOM = "custom"
HEAD_STARTS = (0, 3, 6, 10)


def rules_of(options: Options) -> RuleSet:
    touching, named = bool(options.get("touching", True)), options.get("hits") == "named"
    match options:
        case {"rule_set": {"title": str(title), "size": int(size), "ships": str(ships)}}:
            return _stored(title, size, ships, touching, named)
        case {"rule_set": _}:
            raise UnknownRules("A rule set has a title, a size and ships.")
        case {"rules": "custom", "size": int(size), "fleet": str(fleet)}:
            source = RULE_SETS.get(str(options.get("names")))
            rules = own_rules(size, fleet, touching, source.ships if source else ())
        case {"rules": str(name)} if name in RULE_SETS:
            rules = RULE_SETS[name]
        case _:
            presets = ", ".join(RULE_SETS)
            raise UnknownRules(f"The rules must be one of: {presets}, or custom with a fleet.")
    if (touching or not rules.touching) and not named:
        return rules
    return replace(rules, touching=touching and rules.touching, named_hits=named)


def standard_firing(rules: Json) -> Firing:
    """How the rule set of this name is usually played, and rated."""
    return Firing.STREAK if rules == "sea-battle" else Firing.SINGLE


def firing_of(options: Options) -> Firing:
    try:
        return Firing(options.get("firing", standard_firing(options.get("rules"))))
    except ValueError:
        raise UnknownRules(f"Firing must be one of: {', '.join(Firing)}.") from None


def head_start_of(options: Options) -> int:
    if (shots := options.get("headstart", 0)) not in HEAD_STARTS:
        raise UnknownRules(f"A head start must be one of: {', '.join(map(str, HEAD_STARTS))}.")
    return int(shots)


def in_full(options: Options) -> dict[str, Json]:
    """The options with all that they take from a preset written out.

    This is where an own fleet is checked for room, which is slow.
    """
    rules = rules_of(options)
    if options["rules"] == CUSTOM and PRESET not in options:
        require_room(rules)
    ships = ",".join(f"{ship.name}={as_text(ship)}" for ship in rules.ships)
    implied: dict[str, Json] = {} if rules.touching else {"touching": False}
    if (firing := firing_of(options)) is not Firing.SINGLE:
        implied["firing"] = firing.value
    return {
        **options,
        **implied,
        PRESET: {"title": rules.title, "size": rules.size, "ships": ships},
    }


@lru_cache(maxsize=256)
def _stored(title: str, size: int, ships: str, touching: bool, named_hits: bool) -> RuleSet:
    fleet = tuple(from_text(*each.partition("=")[::2]) for each in ships.split(","))
    if not (0 < size <= 26 and all(ship.cells for ship in fleet)):
        raise UnknownRules("A rule set needs a grid that can be lettered, and ships with cells.")
    return RuleSet(title, size, fleet, touching, named_hits)
