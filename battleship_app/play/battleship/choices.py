"""Battleship's choices for a new game, the options that they lead to, and those in words."""

from collections.abc import Mapping

from battleship_app.games.battleship.firing import SALVO_SHOTS, Firing
from battleship_app.games.battleship.options import (
    CUSTOM,
    HEAD_STARTS,
    firing_of,
    head_start_of,
    standard_firing,
)
from battleship_app.games.battleship.own_fleets import SIZES, TITLE, as_text
from battleship_app.games.battleship.rule_sets import RULE_SETS, TETRIS, RuleSet
from battleship_app.games.protocol import Json, Options
from battleship_app.play.wording.common_choices import OPPONENT, clock_choice, level_choice
from battleship_app.web.choices import Choice, Option, Reach


def fleet_text(rules: RuleSet) -> str:
    return ",".join(map(as_text, rules.ships))


def _preset(name: str, rules: RuleSet) -> Option:
    grid = f"{rules.size}×{rules.size}"
    firing = standard_firing(name)
    implies = {"firing": firing.value} if firing is not Firing.SINGLE else {}
    if not rules.touching:
        implies["touching"] = "no"
    hint = f"{grid} grid, {len(rules.ships)} ships{'' if rules.touching else ' that never touch'}."
    return Option(rules.title, hint, f"{rules.title} · {grid}", implies=implies)


def _head_start(shots: int) -> Option:
    if not shots:
        return Option("None", "Both start level.", "")
    hint = f"Player 1 begins each game with {shots} free shots."
    return Option(str(shots), hint, f"head start of {shots}")


CHOICES = {
    "opponent": OPPONENT,
    "level": level_choice(
        recruit="fires almost at random",
        officer="hunts with a plan",
        admiral="works out where your ships may be",
    ),
    "screen": Choice(
        "Screen",
        {
            "handover": Option("Hand over", "One looks away while the other fires."),
            "together": Option("Side by side", "You both watch every shot."),
        },
        "handover",
    ),
    "rules": Choice(
        "Fleet",
        {name: _preset(name, rules) for name, rules in RULE_SETS.items()}
        | {CUSTOM: Option("Your own", "Draw the ships yourself.", "Your own fleet", Reach.LOCAL)},
        "tetris",
        Reach.QUEUE,
    ),
    "size": Choice(
        "Grid",
        {str(size): Option(f"{size}×{size}") for size in SIZES},
        str(TETRIS.size),
        has_own_field=True,
    ),
    "fleet": Choice("Fleet", {}, fleet_text(TETRIS), has_own_field=True),
    "names": Choice(
        "Ships’ names",
        {"shapes": Option("By shape")}
        | {name: Option(rules.title) for name, rules in RULE_SETS.items()},
        "shapes",
        has_own_field=True,
    ),
    "placement": Choice(
        "Placement",
        {
            "random": Option("Random", "Your fleet is placed for you.", ""),
            "manual": Option("Place your own", "Drag and turn your ships.", "place your own"),
        },
        "random",
        Reach.QUEUE,
    ),
    "firing": Choice(
        "Firing",
        {
            "single": Option("Single", "One shot a turn.", ""),
            "salvo": Option("Salvo", f"{SALVO_SHOTS} shots a turn, which land together.", "salvo"),
            "streak": Option("Streak", "A hit earns another shot.", "streak"),
            "afloat": Option(
                "Per ship", "A shot for each of your ships afloat.", "a shot for each ship"
            ),
        },
        "single",
        Reach.FRIEND,
    ),
    "touching": Choice(
        "Touching",
        {
            "yes": Option("Allowed", "Ships may touch.", ""),
            "no": Option("No touching", "Ships keep a cell apart, corners too.", "no touching"),
        },
        "yes",
        Reach.FRIEND,
        is_rare=True,
    ),
    "hits": Choice(
        "Hits",
        {
            "unnamed": Option("Plain", "A hit does not say which ship it is.", ""),
            "named": Option("Named", "A hit gives the ship’s name.", "named hits"),
        },
        "unnamed",
        Reach.FRIEND,
        is_rare=True,
    ),
    "headstart": Choice(
        "Head start",
        {str(shots): _head_start(shots) for shots in HEAD_STARTS},
        "0",
        Reach.FRIEND,
        is_rare=True,
    ),
    "clock": clock_choice("off", "a random shot is fired"),
}


def options_from(chosen: Mapping[str, str]) -> Options:
    """An own fleet is not checked here, but by the service, once its rate limit allows."""
    preset = RULE_SETS.get(chosen["rules"])
    touching = chosen["touching"] == "yes" and (preset is None or preset.touching)
    options: dict[str, Json] = {
        "rules": chosen["rules"],
        "firing": chosen["firing"],
        "touching": touching,
    }
    if chosen["rules"] == CUSTOM:
        options |= {"size": int(chosen["size"]), "fleet": chosen["fleet"]}
        if chosen["names"] in RULE_SETS:
            options["names"] = chosen["names"]
    if chosen.get("hits") == "named":
        options["hits"] = "named"
    if shots := int(chosen.get("headstart", 0)):
        options["headstart"] = shots
    return options


def terms_of(options: Options) -> list[str]:
    name = options["rules"]
    preset = RULE_SETS.get(name)
    terms = [preset.title if preset else TITLE]
    if name == CUSTOM:
        terms.append(f"{options['size']}×{options['size']}")
    if (firing := firing_of(options)) is not standard_firing(name):
        terms.append(str(CHOICES["firing"].options[firing].term))
    if (preset or TETRIS).touching and not options.get("touching", True):
        terms.append("no touching")
    if options.get("hits") == "named":
        terms.append("named hits")
    if shots := head_start_of(options):
        terms.append(f"head start of {shots}")
    return terms
