import asyncio
from contextlib import aclosing
from dataclasses import replace

import pytest

from battleship_app.errors import Refusal
from battleship_app.play.match.match_store import NoSuchGame
from battleship_app.play.match.new_match import Plan
from battleship_app.play.wording.end_text import offer_status
from battleship_app.social.feed_text import FeedPresenter
from tests.drivers.seating import challenge_game, seat
from tests.drivers.social_feed import befriend, challenged, feed_of, received

TETRIS = Plan("battleship", {"rules": "tetris", "firing": "single", "touching": True}, clock=True)


async def first_friend(services, tab):
    return FeedPresenter(await feed_of(services, tab), "").friends()[0]


@pytest.fixture
async def trio(services, three):
    """Ann is a friend of both the others."""
    for other in three[1:]:
        await befriend(services, three[0], other)
    return three


@pytest.fixture
async def game(services, trio):
    """Of Ann and Bo, after a shot each."""
    ann, bo, _ = trio
    match_id = await challenge_game(services, ann, bo, TETRIS)
    for step, tab in enumerate((ann, bo)):
        await services.matches.play(tab, match_id, step, "A1")
    return match_id


@pytest.mark.parametrize(("firing", "rated"), [("single", True), ("salvo", False)])
async def test_accepting_seats_both_by_the_chosen_rules(services, trio, firing, rated):
    ann, bo, _ = trio
    plan = replace(TETRIS, options={"rules": "classic", "firing": firing}, by_hand=True)
    request = await challenged(services, ann, bo, plan)

    match_id = await seat(services, await services.challenges.accept(bo, request), ann, bo)

    view = await services.matches.view(ann, match_id)
    assert (view.names, view.phase, view.options) == (("Ann", "Bo"), "placing", plan.options)
    assert bool(view.ratings[0][0]) is rated
    assert [each.is_news for each in (await feed_of(services, ann)).requests if each.kind] == [True]
    assert await services.challenges.accept(bo, request) == match_id


@pytest.mark.parametrize("by_hand", [False, True])
async def test_each_chooses_their_own_placement(services, trio, by_hand):
    ann, bo, _ = trio
    plan = replace(TETRIS, by_hand=not by_hand)

    match_id = await challenge_game(services, ann, bo, plan, by_hand=by_hand)

    placing = [(await services.matches.view(tab, match_id)).phase == "placing" for tab in (ann, bo)]
    assert placing == [not by_hand, by_hand]


async def test_both_sides_are_shown_all_the_terms(services, trio):
    ann, bo, _ = trio
    options = {"rules": "classic", "firing": "salvo", "touching": False}
    await challenged(services, ann, bo, Plan("battleship", options, by_hand=True, clock=True))
    await challenged(services, bo, ann, Plan("connect-four", {}, clock=True))

    anns, bos = [await first_friend(services, tab) for tab in (ann, bo)]

    shared = "Classic · salvo · no touching · 60 seconds a move · unrated"
    assert anns["sent_terms"] == f"{shared} · your placement: Place your own"
    assert bos["challenge_terms"] == f"{shared} · their placement: Place your own"
    assert (
        anns["challenge_terms"] == bos["sent_terms"] == "Connect Four · 60 seconds a move · rated"
    )


async def test_only_a_friend_is_challenged_and_only_they_accept(services, trio):
    ann, bo, cy = trio
    request = await challenged(services, ann, bo, TETRIS)

    for action in (
        services.challenges.send(cy, bo.account_id, TETRIS),
        services.challenges.accept(cy, request),
        services.challenges.accept(ann, request),
        services.friends.accept(bo, request),
    ):
        with pytest.raises(Refusal):
            await action

    assert [await services.match_watch.current_match(tab) for tab in trio] == [None] * 3


@pytest.fixture(params=["to two friends", "crossed"])
async def two_challenges(request, services, trio):
    """Each as its recipient and its id. The first is from Ann to Bo."""
    ann, bo, cy = trio
    pairs = (ann, bo), (bo, ann) if request.param == "crossed" else (ann, cy)
    return [(to, await challenged(services, sender, to, TETRIS)) for sender, to in pairs]


async def test_once_one_challenge_begins_the_other_is_withdrawn(services, trio, two_challenges):
    ann, bo, _ = trio
    first, second = two_challenges

    match_id = await seat(services, await services.challenges.accept(*first), ann, bo)

    with pytest.raises(Refusal):
        await services.challenges.accept(*second)
    assert {await services.match_watch.current_match(tab) for tab in trio} == {match_id, None}
    statuses = [each.status for each in (await feed_of(services, ann)).requests if each.kind]
    assert sorted(statuses) == ["accepted", "withdrawn"]


async def test_of_challenges_accepted_at_once_one_game_begins(
    services, new_worker, trio, two_challenges
):
    ann, bo, _ = trio
    first, second = await asyncio.gather(
        *(new_worker().challenges.accept(*each) for each in two_challenges)
    )

    await seat(services, first, ann, bo)

    assert {await services.match_watch.current_match(tab) for tab in trio} == {first, None}
    assert (await services.matches.view(ann, second)).is_unseated


async def test_a_challenge_waits_for_a_friend_who_is_in_a_game(services, trio, game):
    ann, bo, cy = trio
    request = await challenged(services, cy, ann, TETRIS)

    with pytest.raises(Refusal, match="Finish it first"):
        await services.challenges.accept(ann, request)

    await services.matches.concede(bo, game, 2)
    assert await services.challenges.accept(ann, request) != game


@pytest.mark.parametrize("how", ["remove", "block", "wait"])
async def test_a_challenge_lapses_with_the_friendship_or_after_a_day(services, trio, clock, how):
    ann, bo, _ = trio
    request = await challenged(services, ann, bo, TETRIS)
    if how == "wait":
        clock.advance(hours=24)
    else:
        await getattr(services.friends, how)(bo, ann.account_id)

    refusals = {"wait": "has expired", "remove": "was withdrawn", "block": "no such request"}
    with pytest.raises(Refusal, match=refusals[how]):
        await services.challenges.accept(bo, request)

    assert all(each.status != "open" for each in await received(services, bo))


async def test_a_block_keeps_two_apart_in_the_queue(services, three, clock):
    ann, bo, cy = three
    await services.friends.block(bo, ann.account_id)
    waiting = [services.queue.wait(tab, TETRIS) for tab in three]

    for each in waiting[:2]:
        assert (await anext(each)).match_id is None
        clock.advance(seconds=1)
    match_id = (await anext(waiting[2])).match_id

    assert (await services.matches.view(cy, match_id)).names == ("Ann", "Cy")


async def test_a_block_stops_game_chat_rematches_and_invites(services, trio, game):
    ann, bo, _ = trio
    await services.matches.concede(ann, game, 2)
    await services.friends.block(ann, bo.account_id)
    code = await services.invites.create(ann, TETRIS)

    await services.game_chat.say(bo, game, "Boo")

    assert (await anext(services.game_chat.watch(ann, game))).chat == []
    for action in (
        services.game_chat.say(ann, game, "Boo"),
        services.matches.rematch(bo, game, 2),
        services.invites.accept(bo, code, by_hand=False),
    ):
        with pytest.raises(Refusal):
            await action


@pytest.mark.parametrize(
    ("by_host", "words"), [(True, "used or withdrawn"), (False, "you have blocked")]
)
async def test_a_block_takes_an_invite_off_the_page(services, three, by_host, words):
    ann, bo, cy = three
    code = await services.invites.create(ann, TETRIS)
    already_open = services.invites.watch(bo, code)
    await anext(already_open)

    blocker, blocked = (ann, bo) if by_host else (bo, ann)
    await services.friends.block(blocker, blocked.account_id)

    for page in already_open, services.invites.watch(bo, code):
        with pytest.raises(Refusal, match=words):
            await anext(page)
    assert (await anext(services.invites.watch(cy, code))).host_name == "Ann"


@pytest.mark.parametrize("blocker", [0, 1], ids=["who offered", "who was asked"])
async def test_a_block_closes_a_rematch_offer_between_those_two(services, trio, game, blocker):
    ann, bo, cy = trio
    await services.matches.concede(ann, game, 2)
    await services.matches.rematch(ann, game, 2)
    await services.friends.block(trio[blocker], cy.account_id)
    banners = services.pending_games.watch(bo)
    assert (await anext(banners)).matches

    await services.friends.block(trio[blocker], trio[1 - blocker].account_id)

    assert (await anext(banners)).matches == []
    assert offer_status(await services.matches.view(bo, game)) != "received"


@pytest.mark.parametrize("by_opponent", [True, False])
async def test_watch_is_not_offered_across_a_block(services, trio, game, by_opponent):
    _, bo, cy = trio
    blocker, blocked = (bo, cy) if by_opponent else (cy, bo)
    await feed_of(services, trio[0])  # which counts Ann as online

    await services.friends.block(blocker, blocked.account_id)

    row = await first_friend(services, cy)
    assert (row["presence"], row["game_url"]) == ("playing", "")
    await services.friends.unblock(blocker, blocked.account_id)
    assert (await first_friend(services, cy))["game_url"] == f"/game/{game}"


async def test_a_banned_player_resigns_and_is_offered_no_rematch(services, trio, game):
    await services.moderation.ban("Bo")

    with pytest.raises(Refusal, match="cannot offer"):
        await services.matches.rematch(trio[0], game, 2)


async def test_a_friend_watches_what_both_know_and_can_do_nothing(services, trio, game):
    ann, _, cy = trio
    assert (await feed_of(services, cy)).friends[0].match_id == game
    async with aclosing(services.match_watch.watch_match(cy, game)) as views:
        await anext(views)
        for action in (
            services.matches.play(cy, game, 2, "B2"),
            services.matches.concede(cy, game, 2),
            services.game_chat.say(cy, game, "Try B2"),
            anext(services.game_chat.watch(cy, game)),
        ):
            with pytest.raises(NoSuchGame):
                await action

        await services.matches.play(ann, game, 2, "B2")

        view = await anext(views)
    assert (view.spectating, view.phase, len(view.log)) == (True, "waiting", 3)
    assert [chart.afloat for chart in view.game.charts] == [(), ()]


@pytest.mark.parametrize("how", ["the friend parts", "the opponent blocks", "they block"])
async def test_a_spectator_is_shown_out(services, trio, game, how):
    ann, bo, cy = trio
    views = services.match_watch.watch_match(cy, game)
    await anext(views)

    if how == "the friend parts":
        await services.friends.remove(ann, cy.account_id)
    elif how == "they block":
        await services.friends.block(cy, bo.account_id)
    else:
        await services.friends.block(bo, cy.account_id)

    with pytest.raises(NoSuchGame):
        await anext(views)


async def test_a_stranger_cannot_watch_nor_a_friend_a_local_game(services, trio, game, sign_up):
    ann, bo, _ = trio
    local = (await services.matches.start(ann, TETRIS)).match_id

    for tab, match_id in ((await sign_up("Di"), game), (bo, local)):
        with pytest.raises(NoSuchGame):
            await anext(services.match_watch.watch_match(tab, match_id))


async def test_a_challenge_with_a_fleet_that_cannot_be_placed_is_refused(services, trio):
    ann, bo, _ = trio
    crowded = {"rules": "custom", "size": 6, "fleet": ",".join(["xx.xx"] * 5), "touching": False}

    with pytest.raises(Refusal, match=r"fit|room"):
        await services.challenges.send(ann, bo.account_id, Plan("battleship", crowded))

    assert not any(request.kind for request in await received(services, bo))
