"""What a player's page is told of the viewer's relation to that player."""

from contextlib import aclosing

from battleship_app.social.friends import Relation, Tie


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


async def test_being_declined_or_blocked_looks_like_never_having_asked(services, three):
    ann, bo, cy = three
    for other in bo, cy:
        await services.friends.ask(ann, other.account_id)

    await services.social_requests.decline(bo, (await seen(services, bo, ann)).request.id)
    await services.friends.block(cy, ann.account_id)

    assert [await seen(services, ann, other) for other in (bo, cy)] == [Relation(Tie.STRANGER)] * 2
