"""Links as QR codes."""

from functools import lru_cache

import segno


@lru_cache(maxsize=256)
def qr_code(link: str) -> str:
    """An SVG, as a data URL."""
    return segno.make_qr(link, error="m").svg_data_uri(light="#fff", border=3, omitsize=True)
