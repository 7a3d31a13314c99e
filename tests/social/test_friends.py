import asyncio
from contextlib import aclosing

import pytest
from sqlalchemy import func, select

from battleship_app.accounts.block_queries import BLOCK
from battleship_app.accounts.profile_queries import PICTURE
from battleship_app.core.caller import Caller, SignedOut
from battleship_app.errors import Refusal
from battleship_app.social import friends
from battleship_app.social.direct_messages import DIRECT_MESSAGE
from battleship_app.social.feed import FeedSubscription
from battleship_app.social.friend_queries import FRIEND
from battleship_app.social.request_queries import REQUEST
from tests.drivers.accounts import PASSWORD
from tests.drivers.pictures import picture_file
from tests.drivers.social_feed import befriend, feed_of, friends_of, received


async def test_a_request_waits_and_accepting_it_makes_friends_both_ways(services, three):
    ann, bo, cy = three
    for _ in range(2):
        await services.friends.ask(ann, bo.account_id)
    (request,) = await received(services, bo)
    assert (request.other.username, request.is_news) == ("Ann", True)

    await services.friends.accept(bo, request.id)

    assert [await friends_of(services, tab) for tab in three] == [["Bo"], ["Ann"], []]
    assert [each.is_news for each in (await feed_of(services, ann)).requests] == [True]
    assert await received(services, cy) == []
    with pytest.raises(Refusal, match="friends already"):
        await services.friends.ask(bo, ann.account_id)


async def test_two_who_ask_at_the_same_moment_become_friends_once(services, new_worker, three):
    ann, bo, _ = three

    await asyncio.gather(
        services.friends.ask(ann, bo.account_id), new_worker().friends.ask(bo, ann.account_id)
    )

    assert [await friends_of(services, tab) for tab in (ann, bo)] == [["Bo"], ["Ann"]]
    assert [each.status for each in (await feed_of(services, ann)).requests] == ["accepted"]


@pytest.mark.parametrize("fate", ["withdrawn", "declined", "expired"])
async def test_a_closed_request_says_so_and_does_nothing(services, three, clock, fate):
    ann, bo, _ = three
    await services.friends.ask(ann, bo.account_id)
    (request,) = await received(services, bo)
    if fate == "withdrawn":
        await services.social_requests.withdraw(ann, request.id)
    elif fate == "declined":
        await services.social_requests.decline(bo, request.id)
    else:
        clock.advance(days=30)

    with pytest.raises(Refusal, match=fate):
        await services.friends.accept(bo, request.id)

    assert [each.status for each in await received(services, bo)] == [fate]
    assert await friends_of(services, bo) == []


async def test_a_request_after_a_no_seems_to_be_sent_and_arrives_a_day_later(
    services, three, clock
):
    ann, bo, _ = three
    await services.friends.ask(ann, bo.account_id)
    await services.social_requests.decline(bo, (await received(services, bo))[0].id)

    for _ in range(2):
        (sent,) = (await feed_of(services, ann)).requests
        assert sent.status == "open"
        await services.social_requests.withdraw(ann, sent.id)
        await services.friends.ask(ann, bo.account_id)
        assert await received(services, bo) == []
    await services.social_requests.mark_seen(bo)

    clock.advance(days=1)
    assert [(each.status, each.is_news) for each in await received(services, bo)] == [
        ("open", True)
    ]


async def test_someone_who_said_no_can_ask_in_turn(services, three):
    ann, bo, _ = three
    await services.friends.ask(ann, bo.account_id)
    await services.social_requests.decline(bo, (await received(services, bo))[0].id)

    await befriend(services, bo, ann)

    assert await friends_of(services, ann) == ["Bo"]
    assert [each.status for each in (await feed_of(services, ann)).requests] == ["accepted"]


async def test_an_open_panel_hears_of_a_request_and_of_its_expiry(services, three, wait):
    ann, bo, _ = three
    async with aclosing(services.social_feed.watch(bo, FeedSubscription())) as feeds:
        await anext(feeds)
        await services.friends.ask(ann, bo.account_id)
        assert (await anext(feeds)).requests[0].status == "open"
        later = asyncio.ensure_future(anext(feeds))

        await wait(30 * 24 * 3600)

        assert (await later).requests[0].status == "expired"


async def test_a_third_party_is_refused_every_action(services, three, sign_up):
    ann, bo, cy = three
    await befriend(services, ann, bo)
    await services.direct_messages.send(ann, bo.account_id, "A secret")
    await services.friends.ask(await sign_up("Di"), ann.account_id)
    request = (await received(services, ann))[0].id
    before = [await feed_of(services, tab) for tab in (ann, bo)]
    deeds = [
        (services.friends.accept, request),
        (services.social_requests.decline, request),
        (services.social_requests.withdraw, request),
        (services.challenges.accept, request),
        (services.friends.remove, ann.account_id),
        (services.friends.unblock, ann.account_id),
        (services.direct_messages.send, ann.account_id, "Hello"),
        (services.direct_messages.mark_read, ann.account_id),
        (services.social_feed.open_conversation, FeedSubscription(), ann.account_id),
    ]

    for stranger in (cy, Caller("guest", "tab")):
        for action, *arguments in deeds:
            with pytest.raises(Refusal):
                await action(stranger, *arguments)

    assert [(await feed_of(services, tab))[:6] for tab in (ann, bo)] == [b[:6] for b in before]
    assert (await feed_of(services, cy, talking_to=ann.account_id)).messages == ()


async def test_nobody_answers_their_own_request_or_befriends_themselves_or_a_guest(services, three):
    ann, bo, _ = three
    await services.friends.ask(ann, bo.account_id)
    (request,) = await received(services, bo)

    for action in (
        services.friends.accept(ann, request.id),
        services.social_requests.withdraw(bo, request.id),
        services.challenges.accept(bo, request.id),
        services.friends.ask(ann, ann.account_id),
        services.friends.ask(ann, "guest"),
        services.friends.block(ann, ann.account_id),
    ):
        with pytest.raises(Refusal):
            await action
    with pytest.raises(SignedOut):
        await services.friends.ask(Caller("guest", "tab"), ann.account_id)


async def test_a_block_parts_friends_and_stops_requests_and_messages_until_lifted(services, three):
    ann, bo, _ = three
    await befriend(services, ann, bo)

    await services.friends.block(ann, bo.account_id)

    assert await friends_of(services, bo) == []
    with pytest.raises(Refusal, match="cannot send"):
        await services.friends.ask(ann, bo.account_id)
    await services.friends.ask(bo, ann.account_id)
    sent = next(each for each in (await feed_of(services, bo)).requests if not each.received)
    assert (sent.status, await received(services, ann)) == ("open", [])
    with pytest.raises(Refusal, match="no such request"):
        await services.friends.accept(ann, sent.id)
    for one, other in ((ann, bo), (bo, ann)):
        with pytest.raises(Refusal, match="not on your list"):
            await services.direct_messages.send(one, other.account_id, "Hello")
    with pytest.raises(Refusal, match="not blocked"):
        await services.friends.unblock(bo, ann.account_id)
    await services.friends.unblock(ann, bo.account_id)
    await services.friends.accept(ann, sent.id)
    assert await friends_of(services, bo) == ["Ann"]


async def test_there_is_a_most_friends(services, three, monkeypatch):
    ann, bo, cy = three
    monkeypatch.setattr(friends, "MOST_FRIENDS", 1)
    await befriend(services, ann, bo)

    with pytest.raises(Refusal, match="more than 1 friends"):
        await befriend(services, ann, cy)


async def test_deleting_an_account_removes_its_picture_friendships_and_messages(
    services, three, database
):
    ann, bo, cy = three
    await befriend(services, ann, bo)
    await services.direct_messages.send(ann, bo.account_id, "Hello")
    await services.direct_messages.send(bo, ann.account_id, "Hello")
    await services.friends.block(cy, ann.account_id)
    await services.avatars.change(ann.account_id, picture_file())

    def rows(connection):
        tables = FRIEND, BLOCK, DIRECT_MESSAGE, REQUEST, PICTURE
        return [connection.scalar(select(func.count()).select_from(each)) for each in tables]

    assert await database.read(rows) == [2, 1, 2, 1, 1]
    async with aclosing(services.social_feed.watch(bo, FeedSubscription())) as feeds:
        assert (await anext(feeds)).unread_messages == 1

        await services.profiles.delete(ann.client_token, PASSWORD, "address")

        assert (await anext(feeds)).unread_messages == 0
    assert await database.read(rows) == [0] * 5
