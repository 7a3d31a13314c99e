"""Keeps a redirect on this site."""

import re

# A browser reads //host and /\host as another site, and skips tabs and line ends to do so.
_LOCAL = re.compile(r"/(?!/)[^\\\x00-\x20\x7f]{0,2000}")


def safe_redirect(asked: str) -> str:
    """The address if it is on this site, and otherwise the lobby."""
    return asked if _LOCAL.fullmatch(asked) and "//" not in asked.partition("?")[0] else "/"
