"""The Presenter of the game that has hunts."""

from collections.abc import Mapping
from typing import Any, cast

from battleship_app.games.hunts import HUNT_KIND
from battleship_app.presenters.catalogue import PRESENTERS
from battleship_app.presenters.protocol import HuntPresenter

HUNT_PRESENTER = cast("HuntPresenter[Any, Mapping[str, object]]", PRESENTERS[HUNT_KIND])
