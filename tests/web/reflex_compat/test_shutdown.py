from types import SimpleNamespace

import pytest
from reflex.event import Event
from reflex_base.event.processor.event_processor import EventProcessor

from battleship_app.web.page_state import report_fault
from battleship_app.web.reflex_compat.socket_states import SocketStates


@pytest.fixture
async def stopped():
    async with (processor := EventProcessor().configure()):
        pass
    return processor


async def test_an_event_that_is_chained_while_the_worker_stops_is_no_fault(stopped, caplog):
    with pytest.raises(Exception, match="not running") as raised:
        await stopped.enqueue("token", Event(name="any"))

    assert report_fault(raised.value) is None
    assert caplog.messages == []


async def test_an_event_that_arrives_while_the_worker_stops_is_dropped(stopped):
    sockets = SimpleNamespace(receive=stopped.enqueue)

    assert await SocketStates.on_event(sockets, "token", Event(name="any")) is None
