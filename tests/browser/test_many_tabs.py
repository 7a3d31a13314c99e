"""Second tabs, other browsers and other sites."""

from http.server import HTTPServer, SimpleHTTPRequestHandler
from threading import Thread

import pytest
from playwright.sync_api import expect


def test_two_tabs_stay_in_step_through_a_win_a_rematch_and_a_reset(visitor):
    one = visitor.in_phase("handover")
    two = visitor.tab(one.page.url)
    two.expect("handover")

    one.show_boards()
    two.expect("turn")
    assert two.snapshot() == one.snapshot()
    two.fire("F8")
    one.expect("over")
    one.button("Rematch").click()
    two.expect("handover", seat=2, moves=0)
    one.expect("handover", seat=2, moves=0)
    assert two.page.url == one.page.url
    two.button("Reset").click()
    two.confirm("Reset game")
    one.expect("lobby")


def test_a_shot_from_a_stale_tab_is_refused(visitor):
    current = visitor.game().show_boards()
    stale, held, holding = visitor.tab(), [], []

    def delay_answers(socket):
        server = socket.connect_to_server()
        server.on_message(
            lambda frame: held.append((socket, frame)) if holding else socket.send(frame)
        )

    stale.page.route_web_socket("**/_event/**", delay_answers)
    stale.page.goto(current.page.url)
    stale.expect("turn", seat=1, moves=0)
    holding.append(True)
    current.fire("A1").show_boards()

    stale.cell("B2").click()
    holding.clear()
    for socket, frame in held:
        socket.send(frame)

    expect(stale.alert).to_contain_text("moved on")
    for tab in (stale, current):
        tab.expect("turn", seat=2, moves=1)
        assert len(tab.cells("enemy", "unknown")) == 64


@pytest.mark.sampled
@pytest.mark.parametrize("with_token", [False, True])
def test_another_browser_is_sent_nothing_of_the_game(new_visitor, with_token):
    owner = new_visitor().game("A5", "A1").show_boards()
    other, frames = new_visitor().tab(), []
    other.page.on(
        "websocket", lambda socket: socket.on("framereceived", lambda f: frames.append(f))
    )
    if with_token:
        token = owner.page.evaluate("sessionStorage.token")
        assert token
        other.page.add_init_script(f"sessionStorage.token = {token!r}")

    other.page.goto(owner.page.url)

    expect(other.page.get_by_role("heading", name="No such game")).to_be_visible()
    assert '"missing"' in "".join(frames)
    assert not any(word in "".join(frames) for word in ('"keel"', "~#", '"hit"', "Player 1"))
    owner.fire("B5").expect("handover", seat=2, moves=3)


def test_two_browsers_play_separate_games(new_visitor):
    one, two = (new_visitor().tab().start().show_boards() for _ in range(2))
    untouched = two.snapshot()

    one.fire("A1").play("B2")
    one.button("Reset").click()
    one.confirm("Reset game")
    one.expect("lobby")

    expect(one.button("Resume")).to_have_count(0)
    assert two.snapshot() == untouched
    two.fire("H8").expect("handover", seat=2, moves=1)


def test_a_page_from_another_origin_can_neither_connect_nor_post(visitor, server, tmp_path):
    connect = """url => new Promise(done => {
        const socket = new WebSocket(`ws${url.slice(4)}/_event/?EIO=4&transport=websocket`);
        socket.onopen = () => done("open");
        socket.onerror = () => done("refused");
    })"""
    page = visitor.tab().lobby().page
    assert page.evaluate(connect, server.url) == "open"
    visitor.expected_error = "40"  # the refusals, and the other site's missing favicon

    def empty_site(*request):
        return SimpleHTTPRequestHandler(*request, directory=tmp_path)

    with HTTPServer(("127.0.0.1", 0), empty_site) as other_site:
        Thread(target=other_site.serve_forever, daemon=True).start()
        page.goto(f"http://127.0.0.1:{other_site.server_port}")

        assert page.evaluate(connect, server.url) == "refused"
        with page.expect_response(f"{server.url}/") as posted:
            page.evaluate("url => fetch(url, { method: 'POST', mode: 'no-cors' })", server.url)
        assert posted.value.status == 403
        visitor.context.close()
        other_site.shutdown()
