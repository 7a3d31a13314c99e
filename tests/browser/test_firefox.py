"""What differs in Firefox: its engine, and its delay after failed sockets."""

import pytest

from battleship_app.web.http.guests import GUEST_COOKIE
from tests.drivers.firefox import launch_firefox
from tests.drivers.fleets import NORTH, SOUTH, all_but_the_last_shot, rig
from tests.drivers.proxy import Proxy
from tests.drivers.server import wait_until

pytestmark = pytest.mark.release


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    with launch_firefox(tmp_path_factory.mktemp("firefox")) as tab:
        yield tab


def open_game(firefox, server):
    firefox.driver.navigate(server.url)
    guest_key = firefox.driver.get_cookie(GUEST_COOKIE)["value"]
    firefox.driver.navigate(server.url + rig(server, guest_key, NORTH, SOUTH))


def test_a_hot_seat_game(firefox, server):
    firefox.driver.navigate(server.url)
    firefox.click('.new-game [type="submit"]')
    firefox.expect('[data-phase="handover"]')
    open_game(firefox, server)

    for cell in [*all_but_the_last_shot(), "F8"]:
        firefox.show_boards()
        firefox.fire(cell)

    firefox.expect('[data-winner="1"]')


def test_one_socket_is_tried_until_the_server_is_back_and_then_a_shot_lands(firefox, server):
    with Proxy(server) as network:
        open_game(firefox, network.site)
        firefox.show_boards()

        network.refuse()
        firefox.expect('[role="alert"]')
        firefox.fire("A1")
        firefox.expect('[data-cell="A1"][data-pending]')
        wait_until(lambda: len(network.refused) >= 4, "four attempts")
        network.cut()

        firefox.expect('[data-phase="handover"][data-move="1"]')
        assert {request.split()[1] for request in network.refused[1:]} == {b"/ping"}
