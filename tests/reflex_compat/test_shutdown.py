import pytest
from reflex.event import Event
from reflex_base.event.processor.event_processor import EventProcessor

from battleship_app.states.page import report_fault


async def test_an_event_that_is_chained_while_the_worker_stops_is_no_fault(caplog):
    async with (processor := EventProcessor().configure()):
        pass
    with pytest.raises(Exception, match="not running") as raised:
        await processor.enqueue("token", Event(name="any"))

    assert report_fault(raised.value) is None
    assert caplog.messages == []
