"""The browser's copy of a contest's table, which the server's edits keep up to date."""

from typing import Any

import reflex as rx
from reflex.event import no_args_event_spec

from battleship_app.components.scripts import Scripted, from_hook
from battleship_app.presenters.contests.table_rows import RowEdits

_SCRIPT = "$/public/scripts/contest_table.js"

table_rows = from_hook("tableRows", _SCRIPT).to(list[dict[str, Any]])
"""Each has the fields of a `Row`."""
table_places = from_hook("tablePlaces", _SCRIPT).to(list[int])


class TableEditor(Scripted):
    """Renders nothing. Applies `edits`, or calls `on_missed` if it missed the ones before."""

    library = _SCRIPT
    tag = "TableEditor"

    edits: rx.Var[RowEdits]
    on_missed: rx.EventHandler[no_args_event_spec]
