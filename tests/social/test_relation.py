"""What a player's page is told of the viewer's relation to that player."""

from contextlib import aclosing

from battleship_app.social.friends import Tie
from tests.drivers.social_feed import feed_of


async def seen(services, tab, other):
    async with aclosing(services.social_feed.watch_relation(tab, other.account_id)) as relations:
        return await anext(relations)


async def test_both_sides_follow_every_change(services, three):
    ann, bo, _ = three
    anns = services.social_feed.watch_relation(ann, bo.account_id)
    bos = services.social_feed.watch_relation(bo, ann.account_id)

    async def ties():
        return (await anext(anns)).tie, (await anext(bos)).tie

    assert await ties() == ("stranger", "stranger")
    for change, actor, other, expected in (
        (services.friends.ask, ann, bo, ("asked", "asking")),
        (services.friends.ask, bo, ann, ("friend", "friend")),
        (services.friends.block, ann, bo, ("blocked", "stranger")),
        (services.friends.unblock, ann, bo, ("stranger", "stranger")),
    ):
        await change(actor, other.account_id)
        assert await ties() == expected


async def test_being_declined_or_blocked_looks_like_having_no_answer(services, three, clock):
    ann, bo, cy = three
    for other in bo, cy:
        clock.advance(seconds=1)
        await services.friends.ask(ann, other.account_id)
    before = [await seen(services, ann, other) for other in (bo, cy)], await feed_of(services, ann)

    await services.social_requests.decline(bo, (await seen(services, bo, ann)).request.id)
    await services.friends.block(cy, ann.account_id)
    for other in bo, cy:
        await services.friends.ask(ann, other.account_id)

    after = [await seen(services, ann, other) for other in (bo, cy)], await feed_of(services, ann)
    assert after == before
    assert [each.tie for each in after[0]] == [Tie.ASKED] * 2
    clock.advance(days=30)
    assert (await seen(services, ann, bo)).tie is Tie.STRANGER
