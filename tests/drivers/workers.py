"""Workers with their background tasks, in this process, on time that the test controls."""

import asyncio
import json
from contextlib import ExitStack, suppress

from battleship_app.core.tokens import new_id


class Workers:
    def __init__(self, new_worker, database, clock):
        self.new_worker, self.database, self.clock = new_worker, database, clock
        self.running = {}
        self._sent = 0
        self.deaf = set()
        """Those that a test has cut off, and that are not waited for."""

    async def start(self):
        worker = self.new_worker()
        self._count_sends(worker.cluster)
        self.running[worker] = asyncio.create_task(worker.run_background_tasks())
        await self.settle()
        return worker

    async def stop(self, worker, *, killed=False):
        self.running[worker].cancel()
        with suppress(asyncio.CancelledError):
            await self.running.pop(worker)
        worker.cluster.is_cut_off |= killed  # so that it says no goodbye
        await worker.close()

    async def wait(self, seconds):
        """A second at a time, since a jump would count as a pause of the process."""
        await self.settle()
        for _ in range(seconds):
            self.clock.advance(seconds=1)
            await self.settle()

    async def settle(self):
        """Until each has sent all that it has to send, and has heard all that was sent."""
        clusters = [
            worker.cluster
            for worker in self.running
            if worker.cluster._channel and worker not in self.deaf
        ]
        while True:
            await self.until(lambda: all(map(_is_idle, clusters)))
            sent = self._sent
            for sender in clusters:
                await self._send_marker(sender, clusters)
            await self.database.settle()
            if sent == self._sent and all(map(_is_idle, clusters)):
                return

    async def until(self, condition):
        async with asyncio.timeout(20):
            await self.database.settle()
            while not condition():
                await asyncio.sleep(0.001)
                await self.database.settle()

    def _count_sends(self, cluster):
        encode = cluster._encode

        def counted(**fields):
            self._sent += 1
            return encode(**fields)

        cluster._encode = counted

    async def _send_marker(self, sender, clusters):
        """Messages arrive in order, so whoever hears this one has heard the sender's others."""
        with ExitStack() as stack:
            topic = new_id()
            watches = [stack.enter_context(each._bus.subscribe(topic)) for each in clusters]
            await sender._channel.send(json.dumps({"worker": "test", "topics": [topic]}))
            async with asyncio.timeout(20):
                for watch in watches:
                    await watch.change()


def _is_idle(cluster):
    return cluster._own_lease_ends and not (cluster.is_cut_off or cluster._should_send.is_set())
