"""An import hook that serves the table: an old name gives the very object that the new one does."""

import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import ModuleType

from battleship_app.legacy import table
from battleship_app.legacy.aliases import PREFIX, add_aliases

_WITH_ALIASES = {
    *table.NAMES,
    *table.MEMBERS,
    *table.WITH_KEYWORDS,
    *(old.rpartition(".")[0] for old in table.MODULES),
}


class _MovedModuleLoader(Loader):
    def exec_module(self, module: ModuleType) -> None:
        # An import returns whatever is in sys.modules once its module has run.
        moved_to = table.MODULES[module.__name__.removeprefix(PREFIX)]
        sys.modules[module.__name__] = import_module(PREFIX + moved_to)


class _AliasingLoader(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        add_aliases(module)


class _Finder(MetaPathFinder):
    def find_spec(
        self, fullname: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if not fullname.startswith(PREFIX):
            return None
        if (name := fullname.removeprefix(PREFIX)) in table.MODULES:
            return ModuleSpec(fullname, _MovedModuleLoader())
        if name in _WITH_ALIASES and (spec := PathFinder.find_spec(fullname, path)) and spec.origin:
            spec.loader = _AliasingLoader(fullname, spec.origin)
            return spec
        return None


def install() -> None:
    sys.meta_path.insert(0, _Finder())
