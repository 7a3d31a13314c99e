"""Finds the text nodes in a component tree that a page translator would break.

A translator replaces text nodes. React then updates a node that is no longer on the page, and
crashes if it removes one, or inserts something before one.
"""

from collections.abc import Iterator

import reflex as rx
from reflex.vars import LiteralVar
from reflex_components_core.base.bare import Bare
from reflex_components_core.core.cond import Cond
from reflex_components_core.core.foreach import Foreach
from reflex_components_core.core.match import Match

from battleship_app.accounts.account_form import PostForm
from battleship_app.web.components.scripts import Scripted

# These scripts put their children into one element of their own, which lasts as long as they do.
_ELEMENTS = (PostForm.tag, "RulesButton", "ShareButton")


def unsafe_text(component: rx.Component, path: str = "") -> list[str]:
    """A line for each: what is wrong, the elements round it, and the text."""
    found, may_be_inserted = [], False
    for node, comes_and_goes in _nodes(component, False):
        if not isinstance(node, Bare):
            if "translate" in node.style:
                found.append(f"translate is CSS here: {path}/{node.tag}")
            if not _is_untranslated(node):
                found += unsafe_text(node, f"{path}/{node.tag}")
            may_be_inserted = comes_and_goes or _is_replaced(node)
            continue
        faults = {
            "changes": not isinstance(node.contents, str | LiteralVar) or _has_parts(node.contents),
            "comes and goes": comes_and_goes,
            "follows what comes and goes": may_be_inserted,
        }
        if fault := next((name for name, applies in faults.items() if applies), None):
            found.append(f"{fault}: {path} {str(node.contents)[-90:]}")
        may_be_inserted = False
    return found


def _nodes(parent: rx.Component, comes_and_goes: bool) -> Iterator[tuple[rx.Component, bool]]:
    """The children that become nodes, with conditions, loops and fragments opened."""
    for child in parent.children:
        if isinstance(child, Cond | Match | Foreach):
            yield from _nodes(child, True)
        elif isinstance(child, rx.Fragment):
            yield from _nodes(child, comes_and_goes or child.key is not None)
        elif isinstance(child, Scripted) and child.children and child.tag not in _ELEMENTS:
            yield from _nodes(child, True)
        elif not (isinstance(child, Bare) and str(child.contents) == "null"):
            yield child, comes_and_goes


def _has_parts(contents: object) -> bool:
    return isinstance(contents, rx.Var) and not hasattr(contents, "_var_value")


def _is_replaced(element: rx.Component) -> bool:
    return element.key is not None or isinstance(element, Scripted)


def _is_untranslated(element: rx.Component) -> bool:
    return element.custom_attrs.get("translate") == "no"
