"""Lets Python components use the hooks and React components in assets/scripts."""

from typing import Any

import reflex as rx
from reflex.utils.imports import ImportDict, ImportVar
from reflex.vars import VarData

_PAGE_SCRIPT = "$/public/scripts/page.js"


def from_hook(name: str, script: str) -> rx.Var[Any]:
    """The value of a React hook in `script`. For the name `step`, the hook is `useStep`."""
    hook = f"use{name[0].upper()}{name[1:]}"
    source = {script: [ImportVar(tag=hook, install=False)]}
    return rx.Var(
        name, _var_data=VarData(imports=source, hooks={f"const {name} = {hook}();": None})
    )


connection_lost = from_hook("connectionLost", _PAGE_SCRIPT).to(bool)
overdue = from_hook("overdue", _PAGE_SCRIPT).to(bool)
"""True while an action has waited too long for its answer."""
page_overdue = from_hook("pageOverdue", _PAGE_SCRIPT).to(bool)
"""True while the page that a link leads to is late."""
late_refusals = from_hook("lateRefusals", _PAGE_SCRIPT).to(str)
cell_pending = from_hook("cellPending", _PAGE_SCRIPT).to(bool)
page_busy = from_hook("pageBusy", _PAGE_SCRIPT).to(bool)
page_hidden = from_hook("pageHidden", _PAGE_SCRIPT).to(bool)
"""True once the browser leaves the page, which it may keep for the Back button."""


class Scripted(rx.Component):
    """A React component from assets/scripts, for what changes without the server."""


class _PageScripts(rx.Fragment):
    def add_imports(self) -> ImportDict:
        return {"": _PAGE_SCRIPT}


def page_scripts() -> rx.Component:
    """Imports page.js at the app's root. In a page's bundle it could run after the socket opens."""
    return _PageScripts.create()
