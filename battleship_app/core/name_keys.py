"""The forms by which names are looked up, searched and told apart.

Accounts store them. So `compared_as` must never change for a name that exists, and a change to
the others, or to the confusables, needs a migration that sets `account.look_key` to null.
"""

import unicodedata
from functools import cache

import regex
from confusable_homoglyphs.utils import load

FLAG = r"\U0001f3f4[\U000e0030-\U000e0039\U000e0061-\U000e007a]{3,7}\U000e007f"
"""A pattern for a region's flag, such as Scotland's: a black flag, then invisible tags."""

# The five that are listed draw nothing, though Unicode does not call them ignorable.
_INVISIBLE = regex.compile(
    rf"({FLAG})|[\p{{Default_Ignorable_Code_Point}}\u2800\U00013441\U00013442\U00016fe4\U0001d159]"
)
_CONTROL = regex.compile(r"(?![\s\x1c-\x1f])[\p{Cc}\p{Cf}\p{Cs}]")
_HIDDEN_MARK = regex.compile(r"(\p{Mn})(?=\1)|(?<=[ij])\u0307")  # drawn on top of its like

_RIGHT_TO_LEFT, _LEFT_TO_RIGHT = r"[\p{bc=R}\p{bc=AL}]", r"\p{bc=L}"
_NO_DIRECTION = r"[^\p{bc=R}\p{bc=AL}\p{bc=L}\d]"
# Words of one direction with what lies between them, a number, or any other character.
_ONE_WAY_PART = regex.compile(
    rf"{_RIGHT_TO_LEFT}(?:{_NO_DIRECTION}*{_RIGHT_TO_LEFT})*\p{{M}}*"
    rf"|{_LEFT_TO_RIGHT}(?:{_NO_DIRECTION}*{_LEFT_TO_RIGHT})*\p{{M}}*|\d+|."
)

_APOSTROPHES = str.maketrans("\u2018\u2019", "''")  # phones type the curly ones
# Letters with no accent to take off, and those that Arabic and Persian keyboards type differently.
_PLAIN_LETTERS = str.maketrans("đħ\u0131łø\u02bc\u064a\u0649\u0643", "dhilo'\u06cc\u06cc\u06a9")


def name_keys(name: str) -> dict[str, str]:
    """The account columns that follow from a username."""
    return {"username_key": compared_as(name), "search_key": searched_as(name)} | _look_keys(name)


def compared_as(text: str) -> str:
    """The form that finds an account, whatever the letter case, joiners or apostrophes typed."""
    line = " ".join(_CONTROL.sub("", text).split())
    return unicodedata.normalize("NFKC", line).casefold().translate(_APOSTROPHES)


def searched_as(text: str) -> str:
    """The form used for searching, without accents, so that "zoe" finds Zoë."""
    letters = unicodedata.normalize("NFKD", compared_as(visible(text))).translate(_PLAIN_LETTERS)
    return "".join(each for each in letters if not unicodedata.combining(each))


def look_alike(one: str, other: str) -> bool:
    return bool(_look_keys(one).items() & _look_keys(other).items())


def visible(text: str) -> str:
    """The text less the characters that draw nothing, with single spaces."""
    return " ".join(_INVISIBLE.sub(r"\1", text).split())


def spelling(name: str) -> str:
    """For names among people who know each other, where those that only look alike may stay."""
    return visible(name).casefold()


def _look_keys(name: str) -> dict[str, str]:
    """Two names look alike if they share either key.

    One key cannot do: I looks like l and is the capital of i, yet Ali is not All.
    """
    lowered = _in_fixed_order(name.casefold())
    return {"look_key": _skeleton(name), "lower_look_key": _skeleton(lowered)}


def _in_fixed_order(name: str) -> str:
    """Sorts the parts of a name that runs both ways, which can be drawn alike in several orders."""
    if not (regex.search(_RIGHT_TO_LEFT, name) and regex.search(_LEFT_TO_RIGHT, name)):
        return name
    parts = _ONE_WAY_PART.findall(unicodedata.normalize("NFKC", visible(name)))
    return "".join(sorted(parts, key=_skeleton))


def _skeleton(name: str) -> str:
    """Unicode's skeleton (UTS #39) in lower case, with each character as its prototype."""
    shapes = unicodedata.normalize("NFD", visible(name)).translate(_prototypes())
    shapes = unicodedata.normalize("NFKD", shapes).translate(_prototypes())
    # By now l stands for I and 1 too. It must not meet a lowered L, or Ian would be Lan.
    lowered = shapes.replace("l", "1").casefold()
    return _HIDDEN_MARK.sub("", unicodedata.normalize("NFD", lowered))


@cache
def _prototypes() -> dict[int, str]:
    """For each character in Unicode's confusables, the text that stands for all that look so."""
    # The library lists each pair in both directions, with U+200E around right-to-left text.
    alike: dict[str, list[dict[str, str]]] = load("confusables.json")

    def rank(text: str) -> tuple[int, int, int]:
        letters = unicodedata.normalize("NFD", text.strip("\u200e"))
        return len(alike[text]), len(letters), -ord(letters[0])

    prototypes = {}
    for text, others in alike.items():
        if len(character := text.strip("\u200e")) == 1:
            prototype = max(text, others[0]["c"], key=rank).strip("\u200e")
            # Unicode reads m as rn, which would make Amie and Arnie one name.
            prototypes[ord(character)] = prototype.replace("rn", "m")
    return prototypes
