"""Events as no page would send them, and what must come of each."""

import inspect

from reflex_base.utils.form import FORM_DATA_ENTRIES_KEY

from battleship_app.web.reflex_compat.browser_events import event_name

WRONG_TYPES = [None, True, 1.5, [], ["A1"], {}, {"cell": "A1"}]
NO_TEXT = [-3, 10**30, "\0", "\ud800", "x" * 20_000]
OUT_OF_RANGE = [*NO_TEXT, "Z99", "'; DROP TABLE move; --"]

# The alert, the route, and what comes in by itself: a review, the daily.
_MAY_CHANGE = (
    "alert",
    "rx_router",
    "progress",
    "analysis",
    "move_lines",
    "grades",
    "milestones",
    "daily",
    "queued_players",
    "attendance",
    "lapses_in",
)


def name_of(handler):
    return event_name(handler).rpartition(".")[2]


def parameters_of(handler):
    return dict(list(inspect.signature(handler.fn).parameters.items())[1:])


def spoilt(handler, arguments, out_of_range=OUT_OF_RANGE):
    """The arguments with one added, one left out, or one wrong."""
    yield arguments | {"unheard_of": 1}
    for name, sound in arguments.items():
        if parameters_of(handler)[name].default != sound:
            yield {other: value for other, value in arguments.items() if other != name}
        wrong = [value for value in WRONG_TYPES if type(value) is not type(sound)] + out_of_range
        if isinstance(sound, dict):
            wrong += [dict.fromkeys(sound, value) for value in (7, None, "x" * 20_000, "\ud800")]
            wrong += [{FORM_DATA_ENTRIES_KEY: value} for value in (7, [["name"]], [["name", 2]])]
        yield from (arguments | {name: value} for value in wrong)


async def expect_refusal(wire, sending):
    """Returns the alert."""
    before = dict(wire.vars)
    await sending
    await wire.until(lambda: wire.vars["alert_number"] > before["alert_number"] or wire.redirect)
    assert wire.redirect is None
    assert wire.vars["alert"]
    assert "went wrong" not in wire.vars["alert"]
    assert "Too many" not in wire.vars["alert"]
    changed = {name for name, value in wire.vars.items() if value != before.get(name)}
    assert {name for name in changed if not name.startswith(_MAY_CHANGE)} == set()
    return wire.vars["alert"]


async def expect_no_refusal(wire, sending):
    """Events are answered in order, so the first refusal must be that of a later, unknown one."""
    refusals = wire.vars["alert_number"]
    await sending
    await wire.send("no.such.handler")
    await wire.until(lambda: wire.vars["alert_number"] > refusals)
    assert "does not know that request" in wire.vars["alert"]
