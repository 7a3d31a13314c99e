import gc
import weakref

from battleship_app.core import garbage


class Loop:
    def __init__(self):
        self.itself = self


def test_young_garbage_goes_at_once_and_old_garbage_when_the_heap_has_grown():
    old = Loop()
    gc.collect()
    collector = garbage.Collector(open_sockets=lambda: 0)
    old_is_there, young_is_there = weakref.ref(old), weakref.ref(Loop())
    del old

    for _ in range(garbage.STEPS_A_MEASUREMENT):
        collector.step()
        assert (bool(young_is_there()), bool(old_is_there())) == (False, True)

    growth = [object() for _ in range(5 * garbage.SLACK_BLOCKS)]
    for _ in range(garbage.STEPS_A_MEASUREMENT):
        collector.step()
    del growth
    assert old_is_there() is None


def test_growth_that_new_sockets_explain_starts_no_full_collection_until_they_close():
    old, sockets = Loop(), 100
    gc.collect()
    collector = garbage.Collector(open_sockets=lambda: sockets)
    old_is_there = weakref.ref(old)
    del old

    pages = [object() for _ in range(sockets * garbage.BLOCKS_A_SOCKET)]
    for _ in range(garbage.STEPS_A_MEASUREMENT):
        collector.step()
    assert old_is_there()

    sockets = 0
    for _ in range(garbage.STEPS_A_MEASUREMENT):
        collector.step()
    del pages
    assert old_is_there() is None
