"""Validates and normalizes usernames and emails."""

import unicodedata

import regex
from email_validator import EmailNotValidError, validate_email
from precis_i18n import get_profile

from battleship_app.core.name_keys import compared_as, look_alike, name_keys, visible
from battleship_app.core.typed_text import tidied
from battleship_app.errors import Refusal
from battleship_app.games.records import FORMER_PLAYER

USERNAME_LENGTHS = range(2, 21)
LONGEST_EMAIL = 254

# What the game itself calls people.
_RESERVED = "You", "Guest", "Guest 2", FORMER_PLAYER, FORMER_PLAYER.upper()

# Besides our own _ - . these divide a name: apostrophes, the middle dots of Catalan, Chinese and
# Japanese, Hebrew's maqaf, geresh and gershayim, Tibetan's tsheg and Ethiopic's wordspace.
_PUNCTUATION = regex.compile(r"[ _\-.'\u2018\u2019\u00b7\u30fb\u05be\u05f3\u05f4\u0f0b\u1361]")
# People write these though PRECIS does not allow for it: joiners and variation selectors that shape
# a letter of Persian, Bengali, Japanese or Mongolian, and Korean letters on their own.
_BEYOND_PRECIS = regex.compile(
    r"(?<=[^\p{Latin}\p{Greek}\p{Cyrillic}\p{Common}])[\u200c\u200d\u180e\p{Variation_Selector}]"
    r"|[\u3131-\u3163]"
)
# Not one of PRECIS's username profiles, which refuse right-to-left words that start with a digit.
_PRECIS = get_profile("IdentifierClass")

# What keyboards put in an email address unasked: full-width characters and curly apostrophes.
_AS_MEANT = {wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)} | dict.fromkeys(
    (0x2018, 0x2019, 0x02BC), ord("'")
)


class BadForm(Refusal):
    """`errors` has a message for each field that is wrong."""

    def __init__(self, **errors: str) -> None:
        super().__init__(" ".join(errors.values()))
        self.errors = errors


def checked_username(typed: str) -> dict[str, str]:
    """The account columns for this username. Raises BadForm."""
    if not typed.strip():
        raise BadForm(username="Enter a username.")
    name = tidied(typed)
    if len(name) not in USERNAME_LENGTHS or len(visible(name)) not in USERNAME_LENGTHS:
        shortest, longest = USERNAME_LENGTHS[0], USERNAME_LENGTHS[-1]
        raise BadForm(username=f"A username has {shortest} to {longest} characters.")
    advice = "Use letters and digits, with spaces or _ - . ' if you like."
    for word in _PUNCTUATION.split(name):
        if refused := _refused_character(_BEYOND_PRECIS.sub("", word)):
            raise BadForm(username=f"A username cannot have {_named(refused)}. {advice}")
    if not any(map(str.isalnum, name)):
        raise BadForm(username=advice)
    if any(look_alike(name, each) for each in _RESERVED):
        raise BadForm(username="That username is taken.")
    return {"username": name} | name_keys(name)


def checked_email(typed: str) -> dict[str, str]:
    """The account columns for a new email. Raises BadForm. It makes no DNS query."""
    email = _well_formed(typed)
    # Some mail software decodes =?utf-8?q?other?= in an address, and so delivers to another.
    if regex.search(r"=\?.*\?=", email):
        raise BadForm(email="An email address cannot have a part like =?…?= in it.")
    if visible(email) != email:
        raise BadForm(email="That address has an invisible character in it. Type it again.")
    return {"email": email, "email_key": _folded(email)}


def email_key(typed: str) -> str:
    """The key that finds an account, even if its email would now be refused. Raises BadForm."""
    return _folded(_well_formed(typed))


def login_key(name: str) -> dict[str, str]:
    """The column by which a typed email or username is looked up."""
    try:
        return {"email_key": email_key(name)}
    except BadForm:
        key = _folded(name.translate(_AS_MEANT))
        return {"email_key": key} if "@" in key else {"username_key": compared_as(name)}


def _refused_character(word: str) -> str | None:
    for each in word:
        if unicodedata.category(each)[0] not in "LMN" or not visible(each):
            return each
    try:
        # Normalized first: PRECIS refuses what NFKC would change, such as a common Thai vowel.
        _PRECIS.enforce(unicodedata.normalize("NFKC", word))
    except UnicodeEncodeError as error:
        refused = error.object[error.start]
        return next(
            (each for each in word if refused in unicodedata.normalize("NFKC", each)), refused
        )
    return None


def _named(character: str) -> str:
    if not (character.isprintable() and visible(character)):
        hidden = "" if visible(character) else "hidden "
        return f"the {hidden}character U+{ord(character):04X}"
    return f"“{character}”"


def _well_formed(typed: str) -> str:
    if not (address := tidied(typed).translate(_AS_MEANT)):
        raise BadForm(email="Enter an email address.")
    if len(address) > LONGEST_EMAIL:
        raise BadForm(email=f"Enter an email address of at most {LONGEST_EMAIL} characters.")
    try:
        return validate_email(address, check_deliverability=False, test_environment=True).normalized
    except EmailNotValidError as error:
        raise BadForm(email=str(error)) from error


def _folded(email: str) -> str:
    return unicodedata.normalize("NFKC", tidied(email)).casefold()
