import sys

from battleship_app.core.settings import CannotStart
from battleship_app.web.frontend.config import reflex_config

try:
    config = reflex_config()
except CannotStart as error:
    sys.exit(str(error))
