import gc
import weakref

from battleship_app.core import garbage


class Loop:
    def __init__(self):
        self.itself = self


def test_young_garbage_goes_at_once_and_old_garbage_when_the_heap_has_grown():
    old = Loop()
    gc.collect()
    collector = garbage.Collector()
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
