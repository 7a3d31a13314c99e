import json
import signal
import subprocess
import sys
from itertools import product
from pathlib import Path
from subprocess import PIPE

import pytest
from click.testing import CliRunner

from battleship_app.cli.advise import LONGEST_LINE, advise

COMMAND = [Path(sys.executable).with_name("battleship"), "advise"]
OPENING = b'{"rules": "tetris", "shots": [], "seed": 1}'


def replies(text):
    done = CliRunner().invoke(advise, input=text, catch_exceptions=False)
    assert (done.exit_code, done.stderr) == (0, "")
    return [json.loads(line) for line in done.stdout.splitlines()]


def request(*shots, **fields):
    return json.dumps({"rules": "classic", "shots": shots} | fields).encode()


def miss(cell):
    return {"cell": cell, "result": "miss"}


def hit(cell):
    return {"cell": cell, "result": "hit"}


def sunk(*cells, **fields):
    return {"cell": cells[-1], "result": "sunk", "cells": cells} | fields


def sinking(*cells, **fields):
    return [*map(hit, cells[:-1]), sunk(*cells, **fields)]


def test_a_position_gets_cells_and_odds():
    (reply,) = replies(request(miss("B4"), *sinking("C4", "C5"), hit("J1"), count=3))

    odds = reply["odds"]
    assert len(set(reply["cells"])) == 3
    assert reply["cells"][0] in ("H1", "I1", "J2", "J3")
    assert (odds[3][1], odds[3][2], odds[4][2], odds[0][9]) == (0, 1, 1, 1)
    assert sum(map(sum, odds)) == pytest.approx(17, abs=0.001)


def test_exact_tells_a_count_from_an_estimate():
    tetris, classic = replies(OPENING + b"\n" + request())

    assert (tetris["exact"], classic["exact"]) == (True, False)


def test_a_seed_gives_the_same_answer_whatever_came_before():
    first, _, again = replies(b"\n".join(request(seed=n, count=3) for n in (1, 2, 1)))

    assert first == again


def test_case_spaces_blank_lines_crlf_and_a_bom_make_no_difference():
    tidy = request(hit("B4"), seed=1)
    loose = request({"cell": " b4 ", "result": "Hit"}, rules="Classic ", level=None, seed=1.0)

    assert replies(b"\xef\xbb\xbf " + loose + b" \r\n\r\n \t\n") == replies(tidy)


def test_a_salvo_may_miss_beside_the_ship_that_it_sank():
    (reply,) = replies(request(*sinking("A1", "A2"), miss("A3"), touching=False))

    assert reply["odds"][1][1] == 0


def test_a_ship_left_unnamed_does_not_use_up_a_name():
    shots = *sinking("A1", "A2", "A3"), *sinking("C1", "C2", "C3", ship="destroyer")

    assert "cells" in replies(request(*shots))[0]


def test_a_won_game_has_nowhere_left_to_fire():
    fleet = ["A1 A2 A3 B3", "D1 D2 E1 E2", "G1 G2 G3 G4", "A8 B8 C8 D8"]
    shots = [shot for ship in fleet for shot in sinking(*ship.split())]

    (reply,) = replies(request(*shots, rules="tetris"))

    assert (reply["cells"], sum(map(sum, reply["odds"]))) == ([], 16)


WRONG = [
    ("not JSON", b"fire!"),
    ("not UTF-8", b'{"rules": "\xff"}'),
    ("nested too deeply", b"[" * 50_000),
    ("too many digits", b"1" * 5000),
    ("longer than 64 KB", b"x" * (5 * LONGEST_LINE)),
    ("must be a JSON object", b"[]"),
    ('"rules" is given twice', b'{"rules": "tetris", "rules": "classic"}'),
    ('"rules" is missing', b"{}"),
    ('"shots" is missing', b'{"rules": "tetris"}'),
    ("tetris or classic", request(rules="chess")),
    ("recruit or officer or admiral", request(level="captain")),
    ('"touching" must be true or false', request(touching="no")),
    ('Did you mean "touching"', request(Touchng=False)),
    ('"count" must be a whole number', request(count=True)),
    ('"count" must be 1 or more', request(count=0)),
    ('"seed" must be a whole number', request(seed=1.5)),
    ('"shots" must be a list', request(shots="A1")),
    ("Shot 1: A shot must be a JSON object", request("A1")),
    ('"4B" is not a cell', request(miss("4B"))),
    ("K1 is off the grid", request(miss("K1"))),
    ("miss or hit or sunk", request({"cell": "A1", "result": "near"})),
    ("Shot 2: A1 has already been fired at", request(miss("A1"), hit("a1"))),
    ('"cells" is missing', request({"cell": "A1", "result": "sunk"})),
    ('no field "touch". Did you mean "touching"', request(touch=False)),
    ('no field "noTouching". Did you mean "touching"', request(noTouching=True)),
    ('no field "named_hits". Did you mean "hits"', request(named_hits=True)),
    ('no field "grid". Did you mean "size"', request(grid=8)),
    ('no field "ships". Did you mean "fleet"', request(ships=[2, 3])),
    ('"size" is 10, but tetris has a size of 8', request(rules="tetris", size=10)),
    ('"fleet" is not that of classic', request(fleet="xxxxx,xxxx,xxx,xx")),
    ('"touching" is true, but in sea-battle', request(rules="sea-battle", touching=True)),
    ("not spaces", request(rules="custom", size=8, fleet="xxx xx")),
    ("too little room", request(rules="custom", size=6, fleet=",".join(["xxxxx"] * 7))),
    ('"hits" is not "named"', request(hit("A1") | {"ship": "Destroyer"})),
    ("A1 is a miss", request(miss("A1") | {"ship": "Destroyer"}, hits="named")),
    ("goes with a sunk ship", request(hit("A1") | {"cells": ["A1"]})),
    ("lists a cell twice", request(hit("A1"), sunk("A1", "A1", "A2"))),
    ("must include B1", request(hit("A1"), hit("A2"), sunk("A1", "A2", cell="B1"))),
    ("A1 is not an earlier hit", request(sunk("A1", "A2"))),
    ("A2 is not an earlier hit", request(*sinking("A1", "A2"), hit("A3"), sunk("A2", "A3", "A4"))),
    ("has the shape", request(*sinking("A1", "B2"))),
    ("this shape has already been sunk", request(*sinking("A1", "A2"), *sinking("C1", "C2"))),
    ('"ship" must be Patrol Boat', request(*sinking("A1", "A2", ship="Destroyer"))),
    (
        "The Destroyer has already been sunk",
        request(
            *sinking("A1", "A2", "A3", ship="Destroyer"),
            *sinking("C1", "C2", "C3", ship="Destroyer"),
        ),
    ),
    ("B3 is next to a sunk ship", request(*sinking("A1", "A2"), hit("B3"), touching=False)),
    ("The hit at B3 is next to", request(hit("B3"), *sinking("A1", "A2"), touching=False)),
    ("No layout", request(hit("A1"), miss("A2"), miss("B1"), level="recruit")),
]


@pytest.mark.parametrize(("cause", "line"), WRONG, ids=[cause for cause, _ in WRONG])
def test_a_wrong_line_is_told_why_and_the_next_is_served(cause, line):
    refusal, advice = replies(line + b"\n" + OPENING)

    assert list(refusal) == ["error"]
    assert cause in refusal["error"]
    assert "cells" in advice


@pytest.mark.parametrize("ending", [b"\n", b"\r\n"])
def test_the_longest_line_is_served_and_one_byte_more_is_not(ending):
    lines = (OPENING.ljust(LONGEST_LINE + extra) + ending for extra in (0, 1, 2, 0))

    assert ["error" in reply for reply in replies(b"".join(lines))] == [False, True, True, False]


@pytest.fixture
def hints():
    with subprocess.Popen(COMMAND, stdin=PIPE, stdout=PIPE, stderr=PIPE, bufsize=0) as process:
        process.stdin.write(OPENING + b"\n")
        assert b'"cells"' in process.stdout.readline()  # with its input still open
        yield process
        process.kill()


def test_a_closed_pipe_ends_it_quietly(hints):
    hints.stdout.close()
    hints.stdin.write(OPENING + b"\n")

    assert (hints.stderr.read(), hints.wait()) == (b"", 0)


def test_ctrl_c_ends_it_quietly(hints):
    hints.send_signal(signal.SIGINT)

    assert (hints.stderr.read(), hints.wait()) == (b"", 130)


def test_the_command_line_starts_without_the_heavy_libraries():
    script = "import sys, battleship_app.cli.main; print(*sys.modules)"

    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()

    assert not {"numpy", "reflex", "sqlalchemy"}.intersection(loaded)


def test_an_own_fleet_with_named_hits():
    fields = {"rules": "custom", "size": 6, "fleet": "xx,xxxx", "hits": "named"}
    shots = hit("A1") | {"ship": "patrol boat"}, miss("B1")

    named, unnamed, unfit = replies(
        b"\n".join(
            [
                request(*shots, **fields),
                request(hit("A1"), **fields),
                request(**fields | {"size": 3}),
            ]
        )
    )

    assert (named["cells"], named["exact"], len(named["odds"])) == (["A2"], True, 6)
    assert named["odds"][2][0] < 0.2, "the Battleship would have reached A3"
    assert unnamed == {"error": 'Shot 1: "ship" is missing.'}
    assert "from 6 to 12" in unfit["error"]


@pytest.mark.parametrize("rows_left", [3, 4])
def test_too_little_water_for_ten_ships_is_an_error(rows_left):
    misses = (miss(f"{column}{row}") for column in "ABCDEFGHIJ" for row in range(rows_left + 1, 11))

    assert "No layout" in replies(request(*misses, rules="sea-battle"))[0]["error"]


def test_a_size_and_a_fleet_that_agree_with_the_preset_and_unknown_fields_change_nothing():
    plain = {"rules": "tetris", "seed": 1}
    more = {"size": 8, "fleet": "x.x.x.x, xx.xx, xxxx, xxx.xoo", "id": 7, "note": "Ann"}

    assert replies(request(**plain, **more)) == replies(request(**plain))


def test_ten_blocks_in_nine_ponds_get_no_odds():
    cells = product(enumerate("ABCDEFGHIJK", start=1), range(1, 12))
    misses = (miss(f"{name}{row}") for (column, name), row in cells if 0 in (column % 4, row % 4))

    (reply,) = replies(request(*misses, rules="custom", size=11, fleet=",".join(["xx.xx"] * 10)))

    assert reply == {"error": "No layout of the fleet was found that fits these shots."}
