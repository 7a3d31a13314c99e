"""The bridge to assets/scripts, which are bundled with the pages."""

import reflex as rx
from reflex.utils.imports import ImportDict, ImportVar
from reflex.vars import VarData

_PAGE_SCRIPT = "$/public/scripts/page.js"

connection_lost = rx.Var(
    "connectionLost",
    _var_data=VarData(
        imports={_PAGE_SCRIPT: [ImportVar(tag="useConnectionLost", install=False)]},
        hooks={"const connectionLost = useConnectionLost();": None},
    ),
).to(bool)


class Scripted(rx.Component):
    """A React component from assets/scripts, for what is drawn without the server."""


class _PageScripts(rx.Fragment):
    def add_imports(self) -> ImportDict:
        return {"": _PAGE_SCRIPT}


def page_scripts() -> rx.Component:
    """For the app's root. With a page's own bundle they could arrive after the socket opens."""
    return _PageScripts.create()
