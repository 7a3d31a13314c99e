"""Gives a module that has just been imported its old names, members and keywords."""

import inspect
from collections.abc import Callable, Mapping
from functools import wraps
from importlib import import_module
from types import ModuleType
from typing import Any

from battleship_app.legacy import table

PREFIX = "battleship_app."


def add_aliases(module: ModuleType) -> None:
    name = module.__name__.removeprefix(PREFIX)
    for path in table.WITH_KEYWORDS.get(name, ()):
        owner_name, _, function = path.rpartition(".")
        owner = getattr(module, owner_name) if owner_name else module
        setattr(owner, function, _with_old_keywords(getattr(owner, function)))
    for class_name, members in table.MEMBERS.get(name, {}).items():
        _add_members(getattr(module, class_name), members)

    def old_name(old: str) -> Any:
        if old == "__all__":  # for `import *`
            return [each for each in (*vars(module), *table.NAMES.get(name, ())) if each[0] != "_"]
        if target := table.NAMES.get(name, {}).get(old):
            return _resolve(target, module)
        if f"{name}.{old}" in table.MODULES:
            return import_module(f"{module.__name__}.{old}")
        raise AttributeError(f"module {module.__name__!r} has no attribute {old!r}")

    vars(module)["__getattr__"] = old_name


def _resolve(target: str, home: object) -> Any:
    module, _, name = target.rpartition(":")
    return getattr(import_module(PREFIX + module) if module else home, name)


class _OldMember:
    def __init__(self, target: str) -> None:
        self._target = target

    def __get__(self, instance: object, owner: type) -> Any:
        return _resolve(self._target, owner if instance is None else instance)

    def __set__(self, instance: object, value: object) -> None:
        setattr(instance, self._target, value)


def _add_members(cls: type, members: Mapping[str, str]) -> None:
    methods = {old: new for old, new in members.items() if inspect.isfunction(vars(cls).get(new))}
    for old, target in members.items():
        # A method is shared, not looked up, so that an override can call it through super().
        setattr(cls, old, vars(cls)[target] if old in methods else _OldMember(target))

    def override_new_names(subclass: type) -> None:
        for old in methods.keys() & vars(subclass).keys():
            setattr(subclass, methods[old], _without_new_keywords(vars(subclass)[old]))

    if methods:
        cls.__init_subclass__ = classmethod(override_new_names)  # pyright: ignore[reportAttributeAccessIssue]


def _without_new_keywords(override: Callable[..., Any]) -> Callable[..., Any]:
    """An override that was written for the old method is not given keywords added since."""
    known = inspect.signature(override).parameters
    if any(each.kind is each.VAR_KEYWORD for each in known.values()):
        return override

    @wraps(override)
    def call(*args: Any, **kwargs: Any) -> Any:
        return override(*args, **{key: kwargs[key] for key in kwargs.keys() & known.keys()})

    return call


def _with_old_keywords(function: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(function)
    def call(*args: Any, **kwargs: Any) -> Any:
        return function(*args, **{table.KEYWORDS.get(key, key): kwargs[key] for key in kwargs})

    return call
