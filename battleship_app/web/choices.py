"""The choices in a form. A choice's name is also the name of its query parameter."""

from collections.abc import Mapping
from enum import IntEnum
from typing import NamedTuple


class Reach(IntEnum):
    """Where a choice is offered. Each level includes those below it."""

    LOCAL = 0
    FRIEND = 1
    QUEUE = 2


class Option(NamedTuple):
    label: str
    hint: str = ""
    term: str | None = None
    """Its words in the lobby's line of rules, if not its label. Empty for none."""
    reach: Reach = Reach.QUEUE
    """It can be less than that of its choice."""
    implies: Mapping[str, str] = {}
    """The values that other choices have by default, once this option is chosen."""


class Choice(NamedTuple):
    label: str
    options: dict[str, Option]
    default: str
    reach: Reach = Reach.LOCAL
    has_own_field: bool = False
    """True if the game's editor sets it. With no options, it then takes any text."""
    is_rare: bool = False
    """True if it is behind *More*. Its first option is then the one that means off."""

    @property
    def terms(self) -> dict[str, str]:
        """How the line of rules names each option."""
        return {
            value: option.label if option.term is None else option.term
            for value, option in self.options.items()
        }

    def offers(self, value: str | None, reach: Reach = Reach.LOCAL) -> bool:
        if not self.options:
            return value is not None
        return value in self.options and self.options[value].reach >= reach


def chosen_from(
    choices: Mapping[str, Choice], query: Mapping[str, str], reach: Reach = Reach.LOCAL
) -> dict[str, str]:
    """The value of each choice that has this reach. A missing or unknown one gets its default."""
    asked = tidied(query)
    chosen: dict[str, str] = {}
    implied: dict[str, str] = {}
    for name, choice in choices.items():
        is_offered = choice.offers(asked.get(name), reach)
        chosen[name] = value = asked[name] if is_offered else implied.get(name, choice.default)
        if option := choice.options.get(value):
            implied.update(option.implies)
    return {name: value for name, value in chosen.items() if choices[name].reach >= reach}


def tidied(query: Mapping[str, str]) -> dict[str, str]:
    return {name.lower(): value.strip().lower() for name, value in query.items()}
