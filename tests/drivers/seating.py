"""Begins online games at the level of the services, as the players' pages do."""

import asyncio
from contextlib import aclosing

from tests.drivers.social_feed import challenged


async def seat(services, match_id, one, other):
    """Both players open the game's page, and stay until it has begun. Returns `match_id`."""

    async def attend(tab):
        async with aclosing(services.seating.watch(tab, match_id)) as page:
            await anext(page)
            services.seating.set_there(tab, match_id, True)
            async for _ in page:
                pass

    async with asyncio.timeout(20):
        await asyncio.gather(attend(one), attend(other))
    return match_id


async def accept_invite(services, host, guest, code, *, by_hand=False, nickname=""):
    """Returns the id of the game, which has begun."""
    match_id = await services.invites.accept(guest, code, by_hand=by_hand, nickname=nickname)
    return await seat(services, match_id, host, guest)


async def invited_game(services, host, guest, plan, **choices):
    code = await services.invites.create(host, plan)
    return await accept_invite(services, host, guest, code, **choices)


async def challenge_game(services, sender, recipient, plan, **choices):
    request_id = await challenged(services, sender, recipient, plan)
    match_id = await services.challenges.accept(recipient, request_id, **choices)
    return await seat(services, match_id, sender, recipient)


async def own_pace_game(services, sender, friend, plan):
    """With no clock the game begins at once, and the friend moves first."""
    code = await services.invites.create(sender, plan)
    return await services.invites.accept(friend, code, by_hand=False)
