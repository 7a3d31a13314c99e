import pytest

from battleship_app.games.battleship.errors import UnknownRules
from battleship_app.games.battleship.own_fleets import as_text, own_rules, require_room
from battleship_app.games.battleship.rule_sets import RULE_SETS


def names(*fleet):
    return [ship.name for ship in own_rules(*fleet).ships]


def test_ships_are_named_for_their_shapes_in_any_turn():
    assert names(9, "xxx,x.x.x,xx.xx,xxx.xoo,xxo.oxx,ox.xx.xo,oxx.xxo") == [
        *("Destroyer", "Destroyer", "Block", "L"),
        *("Corvette", "Corvette", "Ferry"),
    ]


def test_letter_case_spaces_and_margins_make_no_difference():
    assert own_rules(7, " XXX , oo.ox.oX ") == own_rules(7, "xxx,xx")


@pytest.mark.parametrize("rules", RULE_SETS.values(), ids=RULE_SETS)
def test_every_preset_can_be_started_from(rules):
    own = own_rules(rules.size, ",".join(map(as_text, rules.ships)), rules.touching)

    assert [ship.cells for ship in own.ships] == [ship.cells for ship in rules.ships]


@pytest.mark.parametrize(
    ("size", "fleet", "touching", "words"),
    [
        (5, "xx", True, "from 6 to 12 cells"),
        (13, "xx", True, "from 6 to 12 cells"),
        (8, " ", True, "needs a ship"),
        (8, "x" * 501, True, "at most 500 characters"),
        (8, "xx;xx", True, "x for a cell and o for a gap"),
        (8, "xxx xx", True, "commas between its ships and dots between rows, not spaces"),
        (8, "xx\nxx", True, "not spaces"),
        (8, "x," * 10 + "x", True, "at most 10 ships"),
        (8, "xx,,x", True, "Ship 2 has no cells"),
        (8, "xxxx.xxx", True, "Ship 1 has 7 cells. The most is 6"),
        (8, "xx,xo.ox", True, "Ship 2 is in pieces"),
        (6, ",".join(["xxxxxx"] * 7), True, "42 cells, and the grid has only 36. Choose a grid of"),
        (6, ",".join(["xxx"] * 6), False, "too little room.*, or let ships touch, or use fewer"),
        (12, ",".join(["xxx.xxx"] * 10), False, r"hidden there\. Let ships touch, or use fewer"),
    ],
)
def test_a_fleet_that_cannot_be_played_is_refused_with_what_to_change(size, fleet, touching, words):
    with pytest.raises(UnknownRules, match=words):
        require_room(own_rules(size, fleet, touching))


def test_the_grid_that_a_refusal_names_is_the_smallest_that_is_accepted():
    fleet = ",".join(["xxx"] * 6)
    with pytest.raises(UnknownRules) as refusal:
        require_room(own_rules(6, fleet, False))
    size = int(str(refusal.value).partition("a grid of ")[2].partition("×")[0])

    require_room(own_rules(size, fleet, False))
    with pytest.raises(UnknownRules):
        require_room(own_rules(size - 1, fleet, False))


@pytest.mark.parametrize("rules", RULE_SETS.values(), ids=RULE_SETS)
def test_a_fleet_that_is_started_from_a_preset_keeps_its_names(rules):
    fleet = ",".join(map(as_text, rules.ships))

    assert own_rules(rules.size, fleet, rules.touching, rules.ships).ships == rules.ships


def test_a_ship_that_is_added_to_a_preset_never_takes_the_name_of_another_shape():
    ships = own_rules(10, "xxx,xxx,xxx,xxxxx", True, RULE_SETS["sea-battle"].ships).ships

    assert [ship.name for ship in ships] == [*["Cruiser"] * 3, "Aircraft Carrier"]
