"""Friends and their social feed, at the level of the services."""

from contextlib import aclosing

from battleship_app.social.feed import FeedSubscription, Focus


async def feed_of(services, tab, panel="social", **focus):
    subscription = FeedSubscription()
    subscription.set_focus(Focus(panel, **focus))
    async with aclosing(services.social_feed.watch(tab, subscription)) as feeds:
        return await anext(feeds)


async def friends_of(services, tab):
    return [each.profile.username for each in (await feed_of(services, tab)).friends]


async def received(services, tab):
    """The open ones first, then the newest."""
    return [each for each in (await feed_of(services, tab)).requests if each.received]


async def befriend(services, one, other):
    await services.friends.ask(one, other.account_id)
    await services.friends.ask(other, one.account_id)


async def challenged(services, sender, recipient, plan):
    """The request's id."""
    await services.challenges.send(sender, recipient.account_id, plan)
    challenges = (each for each in await received(services, recipient) if each.kind)
    return next(each.id for each in challenges if each.other.account_id == sender.account_id)
