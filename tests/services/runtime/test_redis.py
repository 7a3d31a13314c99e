import asyncio
from itertools import count

from battleship_app.services.runtime.redis import RedisClient


async def test_a_send_ends_at_whichever_step_it_is_cancelled(redis, clock):
    """A loop that missed its cancellation would keep its worker from stopping."""
    client = RedisClient(redis.url, clock)
    for steps in count():
        await client.send(b"")  # so that each attempt has an open connection
        sending = asyncio.create_task(client.send(b""))
        for _ in range(steps):
            await asyncio.sleep(0)
        if not sending.cancel():
            break
        await asyncio.wait([sending])
        assert sending.cancelled(), f"after {steps} steps"

    assert steps > 1
    assert await client.answers()
    await client.close()
