"""Safari's engine."""

import pytest

from battleship_app.web.http.guests import GUEST_COOKIE
from tests.drivers.fleets import NORTH, SOUTH, all_but_the_last_shot, rig
from tests.drivers.page_checks import CLIPPED, OUT_OF_REACH
from tests.drivers.webkit import launch_webkit

pytestmark = pytest.mark.release


def test_a_hot_seat_game_from_the_lobby_to_its_review(server, tmp_path):
    with launch_webkit(tmp_path) as webkit:
        webkit.resize(1280, 860)
        webkit.go(server.url)
        webkit.expect(".lobby-picture .ship")
        assert webkit.run(f"return ({CLIPPED})()") == []
        webkit.click('.new-game [type="submit"]')
        webkit.expect('[data-phase="handover"]')
        webkit.go(server.url + rig(server, webkit.cookie(GUEST_COOKIE), NORTH, SOUTH))

        for move, cell in enumerate([*all_but_the_last_shot(), "F8"]):
            webkit.click(f'[data-move="{move}"] .hand-over button')
            webkit.expect('[data-phase="turn"]')
            if move == 0:
                assert webkit.run(f"return ({OUT_OF_REACH})()") == []
            webkit.click(f'[data-board="enemy"] [data-cell="{cell}"]')

        webkit.expect('[data-winner="1"]')
        webkit.click('.result a[href$="/review"]')
        webkit.expect("[data-summary]")
