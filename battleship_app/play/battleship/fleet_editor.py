"""The editor of an own fleet, in the form of a new game or a new contest."""

from collections import Counter
from typing import Any, TypedDict

import reflex as rx
from reflex.event import passthrough_event_spec

from battleship_app.core.runtime import runtime, service
from battleship_app.games.battleship.errors import UnknownRules
from battleship_app.games.battleship.options import CUSTOM, rules_of
from battleship_app.games.battleship.own_fleets import MOST_CELLS, MOST_SHIPS
from battleship_app.games.battleship.rule_sets import RULE_SETS
from battleship_app.games.protocol import Options
from battleship_app.play.battleship.choices import CHOICES, fleet_text
from battleship_app.play.grid import Look, grid
from battleship_app.play.match.matches import Stale
from battleship_app.play.match.new_match import SetUps
from battleship_app.web.components.choice_fields import Chosen
from battleship_app.web.components.controls import button
from battleship_app.web.components.scripts import Scripted, from_hook
from battleship_app.web.components.text import text
from battleship_app.web.page_state import PageState


class FleetCheck(TypedDict, total=False):
    """What the server says of a fleet: its ships' names, or why it cannot be played."""

    is_playable: bool
    words: str


def _drawn_options(size: str, fleet: str, names: str, touching: bool) -> Options:
    side = int(size) if CHOICES["size"].offers(size) else 0
    return {"rules": CUSTOM, "size": side, "fleet": fleet, "names": names, "touching": touching}


def _playable(checked: Options) -> FleetCheck:
    counts = Counter(ship.name for ship in rules_of(checked).ships)
    names = ", ".join(f"{count} × {name}" if count > 1 else name for name, count in counts.items())
    return FleetCheck(is_playable=True, words=f"Ready to play: {names}.")


class FleetEditorState(PageState):
    fleet_check: rx.Field[FleetCheck] = rx.field(default_factory=FleetCheck)

    @rx.event
    async def check_fleet(self, size: str, fleet: str, names: str, touching: bool) -> None:
        with self._refusing():
            if self._address().path not in ("/", "/contest/new"):
                raise Stale
            tab = self._tab()
            options = _drawn_options(size, fleet, names, touching)
            runtime().limits.layouts.spend(tab.person_id)
            try:
                checked = await service(SetUps).check(tab, "battleship", options)
            except UnknownRules as refusal:
                self.fleet_check = FleetCheck(is_playable=False, words=str(refusal))
            else:
                self.fleet_check = _playable(checked)


_SCRIPT = "$/public/scripts/fleet_editor.js"
_DRAFT = from_hook("fleetDraft", _SCRIPT).to(dict[str, Any])
_SHIPS, _CURRENT = _DRAFT["ships"].to(list[str]), _DRAFT["current"].to(int)
_CHECK: Any = FleetEditorState.fleet_check.to(FleetCheck)


class _FleetEditor(Scripted):
    """It acts on the clicks and the changes within it."""

    library = _SCRIPT
    tag = "FleetEditor"

    size: rx.Var[str]
    fleet: rx.Var[str]
    names: rx.Var[str]
    touching: rx.Var[bool]
    most: rx.Var[int]
    on_check: rx.EventHandler[passthrough_event_spec(str, str, str, bool)]


def fleet_editor(chosen: Chosen) -> rx.Component:
    return _FleetEditor.create(
        _starts(),
        _pad(),
        rx.el.div(_size(chosen("size")), _ships(), _tools(), class_name="editor-fleet"),
        rx.el.p(text(_CHECK.words), aria_live="polite", data_playable=_CHECK.is_playable),
        rx.el.small("To share this fleet, send a link to this page."),
        rx.el.input(type="hidden", name="fleet", value=chosen("fleet"), data_in_address=True),
        rx.el.input(
            type="hidden",
            name="names",
            value=chosen("names"),
            data_in_address=True,
            data_default=chosen("names") == CHOICES["names"].default,
        ),
        size=chosen("size"),
        names=chosen("names"),
        fleet=chosen("fleet"),
        touching=chosen("touching") == "yes",
        most=MOST_SHIPS,
        on_check=FleetEditorState.check_fleet.temporal,
        class_name="fleet-editor",
        aria_label="Your own fleet",
    )


def _starts() -> rx.Component:
    presets = (
        button(
            rules.title,
            data_edit="start",
            data_ships=fleet_text(rules),
            data_size=rules.size,
            data_names=name,
            data_touching="yes" if rules.touching else "no",
        )
        for name, rules in RULE_SETS.items()
    )
    blank = button(
        "Nothing", data_edit="start", data_ships="o", data_names=CHOICES["names"].default
    )
    return rx.el.div(rx.el.span("Start from"), *presets, blank, class_name="editor-starts")


def _size(size: rx.Var[str]) -> rx.Component:
    choice = CHOICES["size"]
    options = (rx.el.option(each.label, value=value) for value, each in choice.options.items())
    select = rx.el.select(
        *options,
        name="size",
        value=size,
        on_change=rx.noop(),
        aria_label=choice.label,
        data_in_address=True,
    )
    return rx.el.label(rx.el.span(choice.label), select, class_name="field")


def _pad() -> rx.Component:
    label = f"Ship {_CURRENT + 1}"
    cells = grid(
        _DRAFT["pad"].to(list[str]),
        {"x": "ship", "o": "water"},
        "editor",
        label,
        rx.Var.create([]).to(list[str]),
        lambda cell: Look(f"{cell.state}"),
        None,
    )
    return rx.el.div(
        text(f"{label}: pick up to {MOST_CELLS} joined cells"),
        rx.el.div(cells),
        class_name="editor-pad",
    )


def _ships() -> rx.Component:
    def ship(squares: rx.Var[str], number: Any) -> rx.Component:
        return rx.el.button(
            rx.el.svg(rx.el.svg.path(d=squares), view_box="0 0 6 6", aria_hidden="true"),
            type="button",
            aria_label=f"Ship {number + 1}",
            aria_pressed=number == _CURRENT,
            data_edit="choose",
            data_number=number,
        )

    return rx.el.div(rx.foreach(_SHIPS, ship), class_name="editor-ships")


def _tools() -> rx.Component:
    is_full = _SHIPS.length() >= MOST_SHIPS
    return rx.el.div(
        button("Add ship", data_edit="add", aria_disabled=is_full),
        button("Copy ship", data_edit="copy", aria_disabled=is_full),
        button("Remove ship", data_edit="remove"),
        class_name="editor-tools",
    )
