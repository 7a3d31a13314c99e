"""Reads addresses and codes as people pass them on: typed, pasted, or inside a sentence."""

import re
import unicodedata
from typing import NamedTuple
from urllib.parse import parse_qsl, quote, unquote, urlencode

import regex

from battleship_app.core.short_codes import CODE_ALPHABET, CODE_LENGTH
from battleship_app.core.tokens import TOKEN

PAGES = {
    *("admin", "contest", "daily", "forgot-password", "game", "invite", "join", "leaderboard"),
    *("login", "player", "profile", "queue", "record", "register", "reset-password"),
}
"""The first part of each page's path."""

_FREE_TEXT = ("nickname", "next")
"""Parameters that may really end in punctuation."""

_LAST_PUNCTUATION = regex.compile(r"(?r)[^\p{L}\p{M}\p{N}]*\Z")
_ESCAPED_AMPERSAND = re.compile(r"&(?:amp(?:;|%3B))+", re.IGNORECASE)
_LINK = re.compile(r"(?<!/)(/(?:contest|invite|join)(?=[/?])[^?#\s]*)\??([^#\s]*)", re.IGNORECASE)


class Address(NamedTuple):
    parts: tuple[str, ...]
    """The parts of the path. The lobby's path has none."""
    query: dict[str, str]

    @property
    def path(self) -> str:
        return "/" + "/".join(quote(part, safe="") for part in self.parts)

    @property
    def subject(self) -> str:
        """The id, code, name or token that the page is about. Empty if there is none."""
        return self.parts[1] if len(self.parts) > 1 else ""


def read_address(path: str, query: str = "") -> Address:
    """Ignores letter case, and the punctuation and spaces that a sentence leaves on a link."""
    address = Address(_read_path(path), _read_query(query))
    match address.parts:
        case ("join", code):
            return Address(("join",), address.query | {"code": code})
    return address


def corrected_url(path: str, query: str) -> str | None:
    """The address of the page that was meant, if the path is not written as that page's is."""
    meant = read_address(path, query)
    if meant.parts == _split(path) or (meant.parts and meant.parts[0] not in PAGES):
        return None
    return f"{meant.path}?{urlencode(meant.query)}" if meant.query else meant.path


def read_code(typed: str) -> str:
    """A short code in any letter case, with spaces or dashes, or in a link. Empty for none."""
    text = unicodedata.normalize("NFKC", typed)
    if link := _link_in(text):
        text = link.query.get("code", "") if link.parts == ("join",) else link.subject
    code = "".join(re.findall("[0-9A-Z]", text.upper()))
    return code if len(code) == CODE_LENGTH and set(code) <= set(CODE_ALPHABET) else ""


def read_invite_link(typed: str) -> str:
    """The long code of the invite whose link is in the text. Empty for none."""
    link = _link_in(typed)
    is_invite = link and link.parts[0] == "invite" and link.subject.isalnum()
    return link.subject if link and is_invite else ""


def without_last_punctuation(text: str) -> str:
    return _LAST_PUNCTUATION.sub("", text, count=1)


def _link_in(text: str) -> Address | None:
    found = _LINK.search(text)
    return read_address(*found.groups()) if found else None


def _split(path: str) -> tuple[str, ...]:
    return tuple(unquote(part) for part in path.split("/") if part)


def _read_path(path: str) -> tuple[str, ...]:
    typed = _split(path)
    # A name may end in punctuation, and a token's letter case matters.
    if len(typed) > 1 and typed[0].lower() == "player":
        return "player", typed[1]
    if len(typed) > 1 and typed[0].lower() == "reset-password":
        return "reset-password", _read_token(typed[1])
    parts = tuple(filter(None, without_last_punctuation("/".join(typed).lower()).split("/")))
    match parts:
        case ("contest" | "join" as page, code, *rest) if code != "new":
            return page, read_code(code) or code, *rest
    return parts


def _read_query(query: str) -> dict[str, str]:
    pairs = parse_qsl(_ESCAPED_AMPERSAND.sub("&", query), keep_blank_values=True)
    read = {name.strip().lower(): value.strip() for name, value in pairs}
    last = next(reversed(read), None)
    if last == "link":
        read[last] = _read_token(read[last])
    elif last is not None and last not in _FREE_TEXT:
        read[last] = without_last_punctuation(read[last])
    return read


def _read_token(text: str) -> str:
    found = TOKEN.match(text)
    return found[0] if found and not without_last_punctuation(text[found.end() :]) else text
