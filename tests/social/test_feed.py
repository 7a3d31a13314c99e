import asyncio
from contextlib import aclosing

import pytest
from sqlalchemy import event

from battleship_app.core.rate_limit import TooFast
from battleship_app.errors import Refusal
from battleship_app.social.feed import FeedSubscription, Focus
from tests.drivers.social_feed import befriend, feed_of


@pytest.mark.parametrize(
    ("typed", "names"),
    [
        ("  ZOE ", ["Zoë", "Zoe_2", "Bozoe"]),
        ("zoë_", ["Zoe_2"]),
        ("%", []),
        ("\\", []),
        ("ann", []),
    ],
)
async def test_a_search_ignores_case_and_accents_and_has_no_wildcards(
    services, sign_up, typed, names
):
    ann = await sign_up("Ann")
    for name in ("Bozoe", "Zoe_2", "Zoë"):
        await sign_up(name)

    found = (await feed_of(services, ann, search=typed)).found

    assert [each.username for each in found] == names


@pytest.mark.slow
async def test_direct_messages_are_counted_until_read_and_come_in_pages(services, three, clock):
    ann, bo, cy = three
    await befriend(services, ann, bo)
    await befriend(services, cy, bo)
    await services.direct_messages.send(cy, bo.account_id, "From another")
    for number in range(335):
        clock.advance(seconds=1)
        await services.direct_messages.send(ann, bo.account_id, f" Note\t{number}\r\n")

    async def shown(pages):
        seen = await feed_of(services, bo, talking_to=ann.account_id, pages=pages)
        return seen.messages[0].text, seen.messages[-1].text, seen.has_earlier

    assert await shown(1) == ("Note 305", "Note 334", True)
    assert await shown(2) == ("Note 275", "Note 334", True)
    assert await shown(12) == ("Note 0", "Note 274", False)
    assert (await feed_of(services, bo)).unread_messages == 336
    await services.direct_messages.mark_read(bo, ann.account_id)
    assert [each.unread for each in (await feed_of(services, bo)).friends] == [0, 1]


async def test_a_direct_message_has_at_most_a_thousand_characters(services, three):
    ann, bo, _ = three
    await befriend(services, ann, bo)

    await services.direct_messages.send(ann, bo.account_id, "é" * 1000)

    with pytest.raises(Refusal, match="at most 1,000 characters"):
        await services.direct_messages.send(ann, bo.account_id, "é" * 1001)
    with pytest.raises(Refusal, match="Type a message"):
        await services.direct_messages.send(ann, bo.account_id, " ")


async def test_requests_messages_and_searches_are_rate_limited(services, three, clock):
    ann, bo, cy = three
    await befriend(services, bo, ann)
    clock.advance(minutes=1)

    for most, action in (
        (30, lambda: services.friends.ask(ann, cy.account_id)),
        (20, lambda: services.direct_messages.send(ann, bo.account_id, "Hello")),
        (90, lambda: services.social_feed.search(ann, FeedSubscription(), "b")),
    ):
        for _ in range(most):
            await action()
        with pytest.raises(TooFast):
            await action()


async def test_a_refresh_does_not_show_but_closing_the_last_tab_does(services, three, wait):
    ann, bo, _ = three
    await befriend(services, ann, bo)
    subscription, seen = FeedSubscription(), []
    subscription.set_focus(Focus("social"))

    async def follow():
        async for each in services.social_feed.watch(ann, subscription):
            seen.append(bo.account_id in each.online)

    following = asyncio.create_task(follow())
    await wait(0)
    await feed_of(services, bo)
    await wait(9)
    async with aclosing(services.social_feed.watch(bo, FeedSubscription())) as refreshed:
        await anext(refreshed)
        await wait(60)
    await wait(9)
    assert seen == [False, True]

    await wait(1)

    assert seen == [False, True, False]
    following.cancel()


async def test_the_panel_takes_as_many_queries_with_more_friends(services, three, database):
    ann, bo, cy = three
    counts, queries = [], []
    event.listen(database.reader, "before_cursor_execute", lambda *_: queries.append(1))
    for friend in (bo, cy):
        await befriend(services, ann, friend)
        queries.clear()
        await feed_of(services, ann, search="y")
        counts.append(len(queries))

    assert counts[0] == counts[1] > 0
