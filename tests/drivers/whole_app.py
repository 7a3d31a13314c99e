"""The app as a server puts it together, for tests that go through all its pages or States."""

import importlib
import os
from functools import cache
from tempfile import TemporaryDirectory
from unittest.mock import patch

from battleship_app.core.settings import settings


@cache
def whole_app():
    """Importing it makes a database, so it is given a folder that is then thrown away."""
    with TemporaryDirectory() as folder:
        environment = {"BATTLESHIP_DATA_DIR": folder, "BATTLESHIP_DATABASE_URL": ""}
        with patch.dict(os.environ, environment | {"DATABASE_URL": ""}):
            settings.cache_clear()
            module = importlib.import_module("battleship_app.battleship_app")
    settings.cache_clear()
    return module.app
