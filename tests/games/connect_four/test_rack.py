from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from battleship_app.games.connect_four.rack import COLUMNS, ColumnFull, NotAColumn, Rack, RackClosed
from battleship_app.games.protocol import Seat
from tests.drivers.discs import DRAW, rack_after


@pytest.mark.release
def test_the_distinct_positions_after_each_ply_are_those_of_oeis_a212693():
    racks, counts = [Rack()], [1]
    for _ in range(8):
        next_racks = (
            rack.play(column) for rack in racks if not rack.is_over for column in rack.open_columns
        )
        by_discs = {
            (*sorted(rack.drops[::2]), *sorted(rack.drops[1::2])): rack for rack in next_racks
        }
        racks = by_discs.values()
        counts.append(len(racks))

    assert counts == [1, 7, 49, 238, 1120, 4263, 16422, 54859, 184275]


@pytest.mark.parametrize(
    ("columns", "line"),
    [
        ("ABABABA", "A3 A4 A5 A6"),
        ("DDEEFFG", "D6 E6 F6 G6"),
        ("ABBCCDCDDGD", "D3 C4 B5 A6"),
        ("GFFEEDEDDAD", "D3 E4 F5 G6"),
        ("AABBDDEEC", "A6 B6 C6 D6 E6"),
    ],
)
def test_a_line_wins_and_all_of_it_is_known(columns, line):
    rack = rack_after(columns)

    assert (rack.winner, " ".join(map(str, sorted(rack.won_by)))) == (Seat.ONE, line)
    assert not rack.after(len(columns) - 1).is_over
    with pytest.raises(RackClosed):
        rack.play("G")


def test_a_full_rack_is_a_draw():
    assert (rack_after(DRAW).is_over, rack_after(DRAW).winner) == (True, None)
    assert not rack_after(DRAW[:-1]).is_over


def test_a_full_column_and_what_is_no_column_are_refused():
    rack = rack_after("DDDDDD")

    with pytest.raises(ColumnFull, match="Column D is full"):
        rack.play("D")
    for move in ("", "H", "AB", "4", "D1"):
        with pytest.raises(NotAColumn):
            rack.play(move)
    assert str(rack.play(" c ").drops[-1]) == "C6"


@given(st.randoms(use_true_random=False), st.sampled_from(Seat))
def test_any_game_agrees_with_a_plain_model(rng, first):
    rack, stacks, seat = Rack(first), [[] for _ in COLUMNS], first

    def has_line():
        held = {(x, y) for x, s in enumerate(stacks) for y, disc in enumerate(s) if disc is seat}
        ways = product(held, [(0, 1), (1, 0), (1, 1), (1, -1)])
        return any(all((x + n * a, y + n * b) in held for n in range(4)) for (x, y), (a, b) in ways)

    while not rack.is_over:
        assert rack.to_move is seat
        rack = rack.play(column := rack.random_move(None, rng))
        stacks[COLUMNS.index(column)].append(seat)
        assert rack.winner == (seat if has_line() else None)
        seat = seat.other
    assert max(map(len, stacks)) <= 6
    assert rack.winner or sum(map(len, stacks)) == 42
