import sys

from battleship_app.frontend.config import reflex_config
from battleship_app.settings import CannotStart

try:
    config = reflex_config()
except CannotStart as error:
    sys.exit(str(error))
