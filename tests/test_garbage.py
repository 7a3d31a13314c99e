import gc
import weakref

from battleship_app import garbage


class Loop:
    def __init__(self):
        self.itself = self


def test_young_garbage_goes_at_once_and_old_garbage_when_the_heap_has_grown(monkeypatch):
    collector, old = garbage.Collector(), Loop()
    gc.collect()
    old_is_there, young_is_there = weakref.ref(old), weakref.ref(Loop())
    del old

    collector.step()
    assert (bool(young_is_there()), bool(old_is_there())) == (False, True)

    monkeypatch.setattr(garbage, "GROWTH", 0.5)
    collector.step()
    assert old_is_there() is None
