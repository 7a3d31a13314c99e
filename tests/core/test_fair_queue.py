import asyncio

import pytest

from battleship_app.core.fair_queue import Client, FairQueue, Priority, QueueFull


class Jobs:
    """Jobs that end when the test says. "a1" is for person 1 at address a."""

    def __init__(self, slots=1, most_queued=100, **shares):
        self.queue = FairQueue("jobs", slots=slots, most_queued=most_queued, **shares)
        self.started, self.tasks, self._ends = [], [], asyncio.Semaphore(0)

    async def add(self, names, priority=Priority.ON_SCREEN):
        for name in names.split():

            async def work(name=name):
                self.started.append(name)
                await self._ends.acquire()
                return name

            running = self.queue.run(Client(name[0], name[1], priority), work)
            self.tasks.append(asyncio.create_task(running))
            await settle()

    async def finish(self):
        """What each job was answered, and the order in which they started."""
        for _ in self.tasks:
            self._ends.release()
        return await asyncio.gather(*self.tasks, return_exceptions=True), " ".join(self.started)

    def refused(self):
        done = (n for n, task in enumerate(self.tasks) if task.done())
        return [n for n in done if isinstance(self.tasks[n].exception(), QueueFull)]


async def settle():
    for _ in range(5):
        await asyncio.sleep(0)


@pytest.mark.parametrize(
    ("asked", "served"),
    [
        ("a1 a1 a1 b1 b1 c1", "a1 b1 c1 a1 b1 a1"),
        ("a1 a2 a3 a4 b1 b1", "a1 b1 a2 b1 a3 a4"),
        ("a1 a1 a1 a2 a3 b1", "a1 b1 a2 a3 a1 a1"),
    ],
    ids=["addresses", "many cookies", "people at one address"],
)
async def test_clients_take_turns(asked, served):
    jobs = Jobs()
    await jobs.add(asked)

    assert await jobs.finish() == (asked.split(), served)


async def test_priority_counts_before_the_turn():
    jobs = Jobs()
    await jobs.add("a1")
    await jobs.add("b1", Priority.REVIEW)
    await jobs.add("c1", Priority.OFF_SCREEN)
    await jobs.add("a1")

    assert (await jobs.finish())[1] == "a1 a1 c1 b1"


@pytest.mark.parametrize(
    ("asked", "refused"),
    [
        ("a1 a1 a1 a1 a1", [4]),
        ("a1 a2 a3 a4 b1", [3]),
        ("a1 a1 a1 a1 a2", [3]),
        ("a1 b1 c1 d1 e1", [4]),
    ],
    ids=["the flooder", "with many cookies", "beside a classmate", "among equals, the last"],
)
async def test_a_full_queue_refuses_the_busiest_client_at_once(asked, refused):
    jobs = Jobs(most_queued=3)

    await jobs.add(asked)

    assert jobs.refused() == refused
    assert len((await jobs.finish())[1].split()) == 4


async def test_a_full_queue_drops_the_lowest_priority_first():
    jobs = Jobs(most_queued=2)
    await jobs.add("a1 a1")
    await jobs.add("b1", Priority.OFF_SCREEN)

    await jobs.add("a1")

    assert jobs.refused() == [2]
    await jobs.finish()


async def test_no_client_takes_more_than_its_share_of_the_slots():
    jobs = Jobs(slots=4, slots_per_address=2, slots_per_person=1)

    await jobs.add("a1 a1 a2 a3 b1 c1 d1")

    assert jobs.started == ["a1", "a2", "b1", "c1"]
    assert len((await jobs.finish())[1].split()) == 7


async def test_cancelling_frees_a_place_in_the_queue_but_no_slot():
    jobs = Jobs(most_queued=1)
    await jobs.add("a1 a2")

    for task in jobs.tasks:
        task.cancel()
    await settle()
    await jobs.add("a3")

    assert jobs.started == ["a1"]
    assert (await jobs.finish())[1] == "a1 a3"


async def test_an_error_goes_to_its_caller_and_frees_the_slot():
    queue = FairQueue("jobs", slots=1, most_queued=1)

    async def invert(number):
        return 1 / number

    failed, answer = await asyncio.gather(
        queue.run(Client(), lambda: invert(0)),
        queue.run(Client(), lambda: invert(2)),
        return_exceptions=True,
    )

    assert (type(failed), answer) == (ZeroDivisionError, 0.5)
