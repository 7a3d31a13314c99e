"""The bridge to assets/scripts, which are bundled with the pages."""

from typing import Any

import reflex as rx
from reflex.utils.imports import ImportDict, ImportVar
from reflex.vars import VarData

_PAGE_SCRIPT = "$/public/scripts/page.js"


def from_hook(name: str, script: str) -> rx.Var[Any]:
    """What a React hook in assets/scripts returns. That of `step` is `useStep`."""
    hook = f"use{name[0].upper()}{name[1:]}"
    source = {script: [ImportVar(tag=hook, install=False)]}
    return rx.Var(
        name, _var_data=VarData(imports=source, hooks={f"const {name} = {hook}();": None})
    )


connection_lost = from_hook("connectionLost", _PAGE_SCRIPT).to(bool)
page_hidden = from_hook("pageHidden", _PAGE_SCRIPT).to(bool)
"""True once the browser leaves the page, which it may keep for the Back button."""


class Scripted(rx.Component):
    """A React component from assets/scripts, for what is drawn without the server."""


class _PageScripts(rx.Fragment):
    def add_imports(self) -> ImportDict:
        return {"": _PAGE_SCRIPT}


def page_scripts() -> rx.Component:
    """For the app's root. With a page's own bundle they could arrive after the socket opens."""
    return _PageScripts.create()
