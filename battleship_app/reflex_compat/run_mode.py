"""Whether Reflex serves a production build, and where that build's pages are."""

from pathlib import Path

from reflex.constants import Dirs
from reflex.utils.exec import is_prod_mode
from reflex.utils.prerequisites import get_web_dir


def is_production() -> bool:
    """If not, the pages come from Vite, on another port than the backend."""
    return is_prod_mode()


def built_pages() -> Path:
    return get_web_dir() / Dirs.STATIC
