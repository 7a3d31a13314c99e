import pytest

from battleship_app.core.caller import Caller
from battleship_app.games.records import Rating
from battleship_app.online.ratings import rating_queries
from battleship_app.online.ratings.standing_text import ladder_cards, ranking
from battleship_app.online.ratings.standings import NoSuchPlayer
from battleship_app.play.match.new_match import Plan
from tests.drivers.accounts import PASSWORD
from tests.drivers.seating import invited_game

TETRIS = Plan("battleship", {"rules": "tetris"}, clock=True)
GUEST = Caller("guest", "tab")


async def play(services, one, two, loser, *, moves=True):
    """The first hits with their only shot, and the second misses."""
    match_id = await invited_game(services, one, two, TETRIS)
    fleets = [
        {cell for ship in view.game.waters_of(view.viewer).afloat for cell in ship.cells}
        for view in [await services.matches.view(tab, match_id) for tab in (one, two)]
    ]
    if moves:
        rules = (await services.matches.view(one, match_id)).game.rules
        await services.matches.play(one, match_id, 0, str(min(fleets[1])))
        await services.matches.play(two, match_id, 1, str(min(set(rules.cells) - fleets[0])))
    await services.matches.concede(loser, match_id, 2 * moves)


async def test_a_record_counts_finished_games_and_pages_them(services, three, clock):
    ann, bo, cy = three
    for _ in range(10):
        clock.advance(days=1)
        await play(services, ann, bo, loser=bo)
    clock.advance(days=1)
    await play(services, GUEST, ann, loser=ann)
    await play(services, ann, cy, loser=ann, moves=False)

    first, last = [await services.standings.player_page(GUEST, " aNN", page) for page in (0, 99)]

    assert first.totals == (11, 10, 0, 10, 11)
    assert [(game.opponent, game.won) for game in first.games[:2]] == [
        ("Guest", False),
        ("Bo", True),
    ]
    assert (len(first.games), len(last.games), last.page, last.pages) == (10, 1, 2, 2)
    points = [points for _, points in first.course["tetris"]]
    assert (points[0], points[-1]) == (1500, first.ratings["tetris"][0].points)
    assert (len(points), sorted(points)) == (11, points)
    assert "example.org" not in repr(first)


async def test_a_past_opponent_is_shown_by_their_present_name_or_as_gone(services, three):
    ann, bo, _ = three
    await play(services, ann, bo, loser=bo)

    async def opponent():
        game = (await services.standings.player_page(GUEST, "Ann", 1)).games[0]
        return game.opponent, game.opponent_has_page, game.opponent_id

    await services.profiles.change_username(bo.client_token, "Bob")
    assert await opponent() == ("Bob", True, bo.account_id)
    await services.profiles.delete(bo.client_token, PASSWORD, "address")
    assert await opponent() == ("Former player", False, "")
    with pytest.raises(NoSuchPlayer):
        await services.standings.player_page(GUEST, "Bob", 1)


async def test_the_leaderboard_ranks_by_rating_and_finds_ones_own_place(
    services, sign_up, database, monkeypatch
):
    monkeypatch.setattr("battleship_app.online.ratings.standings.LEADERS", 3)
    given = {"New": 2000, "Cheat": 1900, "Ann": 1700, "Bo": 1600, "Cy": 1600, "Di": 1400}
    tabs = {name: await sign_up(name) for name in given}

    def rate(connection):
        for name, points in given.items():
            rating = Rating(points, 100 if name == "New" else 190)
            for _ in range(9 if name == "New" else 10):
                rating_queries.record_game(connection, tabs[name].account_id, "tetris", rating)

    await database.write(rate)
    await services.moderation.ban("cheat")

    async def seen_by(tab):
        return await services.standings.leaderboard(tab, ["tetris", "classic"])

    board = await seen_by(tabs["Di"])
    leaders = sorted((each.place, each.profile.username) for each in board["tetris"].leaders)
    assert leaders == [(1, "Ann"), (2, "Bo"), (2, "Cy")]
    assert (board["tetris"].own.place, board["classic"]) == (4, ([], None))
    assert (await seen_by(tabs["New"]))["tetris"].own.place == 0
    assert (await seen_by(GUEST))["tetris"].own is None


async def test_someone_who_always_wins_is_counted_down_to_a_place(services, three, clock):
    ann, bo, _ = three
    told = []
    for _ in range(10):
        clock.advance(days=1)
        await play(services, ann, bo, loser=bo)
        ladder = (await services.standings.leaderboard(ann, ["tetris"]))["tetris"]
        (card,) = ladder_cards(await services.standings.player_page(GUEST, "Ann", 1))
        told.append((ranking("", ladder, "", signed_in=True)["own_place"], card["note"]))

    assert told[0] == (
        "You are not ranked yet: 1560? after 1 rated game. 9 to go.",
        "1 rated game, 9 more to be ranked",
    )
    assert told[8][0].endswith("after 9 rated games. 1 to go.")
    assert told[9][0].startswith("You are #1,")
    assert told[9][1] == "10 rated games, provisional"
    assert [each.profile.username for each in ladder.leaders] == ["Ann", "Bo"]
