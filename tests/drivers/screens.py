"""Every page and phase, for the sweeps. Each function takes `new_visitor`, and returns a Tab."""

from collections.abc import Callable
from random import Random

from playwright.sync_api import expect

from battleship_app.core.tokens import new_id, new_token, token_hash
from battleship_app.games.battleship.options import rules_of
from battleship_app.games.battleship.placement import random_fleet
from tests.drivers.accounts import id_of, make_admin, make_friends, register
from tests.drivers.discs import DRAW, rig_discs
from tests.drivers.fleets import (
    CLASSIC_FLEET,
    NORTH,
    SOUTH,
    after,
    against_row_by_row,
    all_but_the_last_shot,
    match_between,
    rig,
    rig_match,
)
from tests.drivers.online import matched, opening_shots, quit_game
from tests.drivers.tab import Tab
from tests.drivers.visitor import Visitor

NewVisitor = Callable[[], Visitor]

NAMES = ("Lily", "Sam")
LONG_NAMES = ("Bartholomew the 1st", "Bartholomew the 2nd")
MID_GAME = [
    *("A7", "A1", "B7", "A2", "A8", "A3", "B8", "B3", "E3", "F6", "G6", "H2"),
    *("G7", "H3", "C2", "D7"),
]
SALVOS = ["E6 F6 A1", "B9 C9 D9", "D2 E2 J10", "I4 I5 G8"]
LARGEST = {
    "rules": "custom",
    "size": 12,
    "fleet": "xxxxxx,xxx.xxx,xoo.xxx.xox,xxxxx,oxo.xxx.oxo,xxo.oxx,xx.xx,xo.xx,xx,x",
    "firing": "afloat",
    "hits": "named",
}
CLASSIC_SALVO = {
    "fleets": (CLASSIC_FLEET, CLASSIC_FLEET),
    "rules": "classic",
    "firing": "salvo",
    "touching": False,
    "turn_limit": 60,
}


def _lobby(new_visitor: NewVisitor) -> Tab:
    visitor = new_visitor()
    visitor.game(*MID_GAME, names=NAMES).page.close()
    tab = visitor.tab().start("?opponent=computer&level=admiral")
    tab.button("Battleship").click()
    tab.expect("lobby")
    return tab


def _offer(new_visitor: NewVisitor) -> Tab:
    visitor = new_visitor()
    tab = visitor.tab(f"{visitor.server.url}/daily").fire("A1")
    visitor.sign_in()
    expect(tab.lobby().button("Bring them over")).to_be_visible()
    return tab


def _changing_rules(new_visitor: NewVisitor) -> Tab:
    tab = new_visitor().tab().lobby("?opponent=computer&rules=classic&firing=salvo")
    tab.button("Change rules").click()
    return tab


def _editing(new_visitor: NewVisitor, path: str = "/") -> Tab:
    visitor = new_visitor()
    tab = visitor.tab(f"{visitor.server.url}{path}?rules=custom&size=12&fleet={LARGEST['fleet']}")
    expect(tab.page.locator('[data-playable="true"]')).to_be_visible()
    return tab


def played_at_random(new_visitor: NewVisitor, moves: int, **options: object) -> Tab:
    visitor, rng = new_visitor(), Random(4)
    fleets = [random_fleet(rules_of(options), rng) for _ in range(2)]
    match = match_between(*fleets, token_hash(visitor.guest_key), **options)
    for _ in range(moves):
        match = after(match, match.game.random_move(None, rng))
    tab = visitor.tab(visitor.server.url + rig_match(visitor.server, match))
    tab.screen.wait_for()
    return tab


def _placing(new_visitor: NewVisitor, query: str) -> Tab:
    tab = new_visitor().tab().start(f"?opponent=computer&placement=manual&{query}")
    tab.cell("B2", "own").click()
    expect(tab.cell("B2", "own")).to_have_attribute("data-state", "ship")
    return tab


def _with_hints(new_visitor: NewVisitor) -> Tab:
    tab = _nudged(new_visitor)
    tab.button("Hint").click()
    expect(tab.page.locator('[data-best="true"]')).to_have_count(1)
    return tab


def _nudged(new_visitor: NewVisitor) -> Tab:
    tab = new_visitor().game(*MID_GAME[:10], level="admiral", turn_limit=60)
    tab.button("Hint").click()
    expect(tab.page.locator(".nudge")).to_contain_text("Press Hint again")
    return tab


def _retry(new_visitor: NewVisitor) -> Tab:
    tab = new_visitor().game(*all_but_the_last_shot(), "F8", names=NAMES)
    tab.page.goto(f"{tab.page.url}/retry")
    tab.cell("H8").click()
    expect(tab.page.locator('[data-retry="wrong"]')).to_be_visible()
    return tab


def _record(new_visitor: NewVisitor) -> Tab:
    visitor = new_visitor()
    for level, misses in (("recruit", 9), ("officer", 3), ("admiral", 0)):
        moves = against_row_by_row(misses)
        rig(visitor.server, visitor.guest_key, NORTH, SOUTH, *moves, level=level)
    tab = visitor.tab(f"{visitor.server.url}/record")
    expect(tab.page.get_by_text("in your last 3 games", exact=True)).to_be_visible()
    return tab


def _graded(tab: Tab) -> Tab:
    expect(tab.page.locator('[data-stat="skill"]')).to_have_count(2)
    return tab


def _defeat(new_visitor: NewVisitor) -> Tab:
    moves = ["H1", *all_but_the_last_shot(), "F8"]
    return _graded(new_visitor().game(*moves, fleets=(SOUTH, NORTH), level="admiral"))


def _discs(new_visitor: NewVisitor, columns: str) -> Tab:
    visitor = new_visitor()
    tab = visitor.tab(visitor.server.url + rig_discs(visitor.server, visitor.guest_key, columns))
    tab.screen.wait_for()
    return tab


def _disc_review(new_visitor: NewVisitor) -> Tab:
    tab = _discs(new_visitor, "DDEGCBAAF")
    tab.page.goto(f"{tab.page.url}/review?move=4")
    expect(tab.page.locator("[data-graded]")).to_be_visible()
    marked = tab.page.locator("[data-mistake]").all()
    assert [each.get_attribute("data-mistake") for each in marked] == ["4", "7", "8"]
    return tab


def _disc_retry(new_visitor: NewVisitor) -> Tab:
    (tab := _disc_review(new_visitor)).button("Retry mistakes").click()
    expect(tab.page.locator('[data-retry="asking"]')).to_be_visible()
    tab.cell("G2", "shared").click()
    expect(tab.page.locator('[data-retry="wrong"]')).to_be_visible()
    return tab


def _disc_hints(new_visitor: NewVisitor) -> Tab:
    visitor = new_visitor()
    path = rig_discs(visitor.server, visitor.guest_key, "DDEE", level="recruit")
    (tab := visitor.tab(visitor.server.url + path)).button("Hint").click()
    expect(tab.page.locator(".nudge")).to_contain_text("You can force a win in 2 moves")
    tab.button("Hint").click()
    expect(tab.page.locator('.column-hint[data-wins="true"]')).to_have_count(2)
    return tab


def _online(new_visitor: NewVisitor, query: str = "?rules=classic") -> Tab:
    one, two = matched(new_visitor().sign_in("Ann"), new_visitor().sign_in("Bo"), query)
    opening_shots(one, two)
    two.fill(Message="Good luck!").page.keyboard.press("Enter")
    expect(one.page.get_by_role("log")).to_contain_text("Good luck!")
    return one


def _resigned(new_visitor: NewVisitor) -> Tab:
    quit_game(tab := _online(new_visitor))
    return _graded(tab)


def _aborted(new_visitor: NewVisitor) -> Tab:
    tab, _ = matched(new_visitor().sign_in("Ann"), new_visitor().sign_in("Bo"))
    quit_game(tab)
    return tab


def _waiting_for_a_fleet(new_visitor: NewVisitor) -> Tab:
    return new_visitor().game(fleets=(NORTH, None), opponent_id=token_hash(new_token()))


def _spectating(new_visitor: NewVisitor) -> Tab:
    visitor = new_visitor().sign_in("Cy")
    server = visitor.server
    make_friends(server, visitor.account, friend := register(server))
    options = {key: value for key, value in CLASSIC_SALVO.items() if key != "fleets"}
    fleets, seated = (CLASSIC_FLEET, CLASSIC_FLEET), id_of(server, friend)
    tab = visitor.tab(
        server.url + rig(server, new_token(), *fleets, *SALVOS, opponent_id=seated, **options)
    )
    tab.expect("waiting")
    expect(tab.page.get_by_title("Report Player 1")).to_be_visible()
    return tab


def _page(path: str, *, signed_in: bool = False) -> Callable[[NewVisitor], Tab]:
    def open_page(new_visitor: NewVisitor) -> Tab:
        visitor = new_visitor().sign_in() if signed_in else new_visitor()
        name = visitor.account.username if signed_in else ""
        tab = visitor.tab(visitor.server.url + path.format(name=name))
        tab.page.locator("[data-screen]").wait_for()
        return tab

    return open_page


def _invite(new_visitor: NewVisitor, *, received: bool) -> Tab:
    link = (host := new_visitor().tab()).invite()
    if not received:
        return host
    (guest := new_visitor().tab(link)).expect("invite")
    return guest


def _review(new_visitor: NewVisitor) -> Tab:
    tab = new_visitor().game(*all_but_the_last_shot(), "F8", names=NAMES)
    tab.page.goto(f"{tab.page.url}/review?move=9")
    expect(tab.page.locator("[data-graded]")).to_be_visible(timeout=60_000)
    return tab


def _daily(new_visitor: NewVisitor, misses: int | None = None) -> Tab:
    visitor = new_visitor()
    tab = visitor.tab(f"{visitor.server.url}/daily")
    tab.expect("turn")
    if misses is None:
        return tab.fire("D4")
    expect(tab.sink(visitor.server, misses).page.locator(".facts")).not_to_contain_text("…")
    return tab


def _contest(new_visitor: NewVisitor, stage: str, *, on_phone: bool = False) -> Tab:
    """A class of thirty, of whom two play. The maker's tab, or that of the first player."""
    visitor = new_visitor()
    tab, server = (
        visitor.tab(f"{visitor.server.url}/contest/new?start=later&fleets=1"),
        visitor.server,
    )
    tab.fill(Contest_name="Friday’s contest").button("Create contest").click()
    code = tab.page.locator("[data-code]").get_attribute("data-code")
    for number in range(28):
        server.sql("INSERT INTO person VALUES (?, '2030-01-01')", person_id := new_id())
        entrant = person_id, code, person_id, f"Pupil {number + 1}"
        server.sql("INSERT INTO entrant VALUES (?, ?, ?, ?, '2030-01-01', 0, 0, 0)", *entrant)
    players = [new_visitor().tab(tab.page.url) for _ in range(2)]
    for player, name in zip(players, (NAMES[0], LONG_NAMES[0]), strict=True):
        player.fill(Nickname=name).button("Join").click()
    shown = players[0] if on_phone else tab
    expect(shown.page.locator("[data-standing]")).to_have_count(30)
    if stage == "not started":
        return shown
    tab.button("Start contest").click()
    players[1].sink(server, misses=1)
    if stage == "hunting":
        expect(players[0].fire("D4").page.locator(".rivals")).to_contain_text("has finished")
        return shown
    players[0].sink(server)
    if stage == "open":
        expect(tab.page.locator(".latest-event")).to_contain_text("Lily has finished")
        return shown
    tab.button("Menu").click()
    tab.button("Close contest").click()
    tab.confirm("Close contest")
    expect(tab.page.locator("[data-podium]")).to_be_visible()
    expect(players[0].page.locator("[data-place]")).to_be_visible()
    if stage == "tools":
        tab.button("Menu").click()
    if stage == "replay":
        tab.button("Replay two hunts").click()
        tab.button("Next move").click()
    return shown


def _waiting_game(new_visitor: NewVisitor) -> Tab:
    link = (host := new_visitor().tab()).invite("?clock=on")
    host.page.close()
    (tab := new_visitor().tab(link)).button("Accept").click()
    expect(tab.status).to_contain_text("is away")
    return tab


def _waiting_players(new_visitor: NewVisitor) -> Tab:
    waiting = new_visitor().sign_in("Bartholomew").tab().queue("?rules=sea-battle")
    waiting.expect("queue")
    tab = new_visitor().sign_in().tab().queue("?game=connect-four")
    tab.button("Choose a game").click()
    expect(tab.page.get_by_text("You have a place in the queue")).to_be_visible()
    expect(tab.page.locator("[data-waiting]")).to_have_count(1)
    return tab


def _claiming(new_visitor: NewVisitor) -> Tab:
    visitor = new_visitor()
    path = rig(visitor.server, visitor.guest_key, NORTH, SOUTH, "A1", "A1", opponent_id=new_id())
    visitor.server.sql("UPDATE match SET gone_seat = 2 WHERE id = ?", path.rpartition("/")[2])
    expect((tab := visitor.tab(visitor.server.url + path)).button("Claim win")).to_be_visible()
    return tab


def _own_pace(new_visitor: NewVisitor) -> Tab:
    """After a move, with another game that waits."""
    visitor = new_visitor()
    for names in (("Lily", "Grandpa"), NAMES):
        tab = visitor.game(*MID_GAME, opponent_id=new_id(), own_pace=True, names=names)
    for name in ("Next game", "Notify me", "Send your move"):
        expect((tab if tab.moves % 2 else tab.fire("D5")).button(name)).to_be_visible()
    return tab


def _open_games(new_visitor: NewVisitor) -> Tab:
    (tab := _own_pace(new_visitor)).invite()
    expect(tab.lobby("?opponent=friend").button("1 more")).to_be_visible()
    return tab


def _admin(new_visitor: NewVisitor) -> Tab:
    player = _online(new_visitor)
    player.page.get_by_role("log").get_by_role("button", name="Report").click()
    player.page.get_by_label("What is wrong?").fill("It was not meant kindly.")
    player.confirm("Send report")
    visitor = new_visitor().sign_in("Host")
    make_admin(visitor.server, visitor.account)
    tab = visitor.tab(f"{visitor.server.url}/admin")
    expect(tab.page.get_by_text("It was not meant kindly.").first).to_be_visible()
    return tab


PLAYING: dict[str, Callable[[NewVisitor], Tab]] = {
    "first hand-over": lambda new: new().game(names=NAMES),
    "hand-over": lambda new: new().game(*MID_GAME[:7], names=NAMES),
    "turn": lambda new: new().game(*MID_GAME, names=NAMES).show_boards(),
    "side by side": lambda new: new().game(*MID_GAME[:-1], names=NAMES, side_by_side=True),
    "salvo hand-over": lambda new: new().game(*SALVOS, names=LONG_NAMES, **CLASSIC_SALVO),
    "salvo side by side": lambda new: (
        new().game(*SALVOS, names=LONG_NAMES, side_by_side=True, **CLASSIC_SALVO).aim("C5")
    ),
    "salvo": lambda new: new().game(*SALVOS, level="admiral", **CLASSIC_SALVO).aim("C5"),
    "longest hand-over": lambda new: played_at_random(new, 9, names=LONG_NAMES, **LARGEST),
    "hints": _with_hints,
    "nudge": _nudged,
    "retry": _retry,
    "largest": lambda new: played_at_random(new, 6, level="admiral", **LARGEST),
    "sea battle": lambda new: played_at_random(
        new, 60, rules="sea-battle", side_by_side=True, headstart=3
    ),
    "placing ten": lambda new: _placing(new, "rules=sea-battle"),
    "placing": lambda new: _placing(new, "rules=tetris"),
    "placing classic": lambda new: _placing(new, "rules=classic&touching=no"),
    "waiting for a fleet": _waiting_for_a_fleet,
    "online": _online,
    "spectating": _spectating,
    "own pace": _own_pace,
    "hunt": _daily,
    "rivals": lambda new: _contest(new, "hunting", on_phone=True),
    "discs": lambda new: _discs(new, "DDCEC"),
    "disc hints": _disc_hints,
    "disc retry": _disc_retry,
}
"""These must fit any window with no scrolling."""

SCREENS = PLAYING | {
    "winner": lambda new: new().game(*all_but_the_last_shot(), "F8", names=LONG_NAMES),
    "victory": lambda new: _graded(new().game(*all_but_the_last_shot(), "F8", level="admiral")),
    "defeat": _defeat,
    "resigned": _resigned,
    "aborted": _aborted,
    "draw": lambda new: _discs(new, DRAW),
    "four in a row": lambda new: _discs(new, "ABABABA"),
    "review": _review,
    "disc review": _disc_review,
    "record": _record,
    "empty record": _page("/record"),
    "daily result": lambda new: _daily(new, misses=22),
    "new contest": _page("/contest/new"),
    "join": _page("/join"),
    "gathering": lambda new: _contest(new, "not started"),
    "own place": lambda new: _contest(new, "closed", on_phone=True),
    "maker's tools": lambda new: _contest(new, "tools"),
    "contest": lambda new: _contest(new, "open"),
    "podium": lambda new: _contest(new, "closed"),
    "two hunts": lambda new: _contest(new, "replay"),
    "first visit": _page("/"),
    "lobby": _lobby,
    "open games": _open_games,
    "offer after a log-in": _offer,
    "changing rules": _changing_rules,
    "editing a fleet": _editing,
    "disc lobby": _page("/?game=connect-four", signed_in=True),
    "queue": _page("/queue?game=connect-four", signed_in=True),
    "inviting": lambda new: _invite(new, received=False),
    "invited": lambda new: _invite(new, received=True),
    "waiting game": _waiting_game,
    "waiting players": _waiting_players,
    "claiming": _claiming,
    "admin": _admin,
    "register": _page("/register"),
    "log in": _page("/login?next=/queue"),
    "forgot password": _page("/forgot-password"),
    "reset password": _page("/reset-password/unknown"),
    "profile": _page("/profile", signed_in=True),
    "player": _page("/player/{name}", signed_in=True),
    "leaderboard": _page("/leaderboard"),
    "no such game": _page("/game/nothing"),
}
