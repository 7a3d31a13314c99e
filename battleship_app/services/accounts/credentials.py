"""Validates and normalizes usernames and emails."""

import unicodedata

from email_validator import EmailNotValidError, validate_email

from battleship_app.errors import Refusal
from battleship_app.games.records import FORMER_PLAYER
from battleship_app.services.typed_text import tidied

USERNAME_LENGTHS = range(2, 21)
LONGEST_EMAIL = 254

# What the game itself calls people.
_RESERVED = {"you", "guest", "guest 2", FORMER_PLAYER.casefold()}


class BadForm(Refusal):
    """`errors` has a message for each field that is wrong."""

    def __init__(self, **errors: str) -> None:
        super().__init__(" ".join(errors.values()))
        self.errors = errors


def compared_as(text: str) -> str:
    return unicodedata.normalize("NFKC", tidied(text)).casefold()


def searched_as(text: str) -> str:
    """The form used for searching, without accents, so that "zoe" finds Zoë."""
    letters = unicodedata.normalize("NFKD", compared_as(text))
    return "".join(each for each in letters if not unicodedata.combining(each))


def checked_username(typed: str) -> dict[str, str]:
    """The account columns for this username. Raises BadForm."""
    name = tidied(typed)
    if len(name) not in USERNAME_LENGTHS:
        raise BadForm(username=f"A username has {_span(USERNAME_LENGTHS)} characters.")
    plain = (unicodedata.category(each)[0] in "LMN" or each in " _-." for each in name)
    if not (all(plain) and any(map(str.isalnum, name))):
        raise BadForm(username="Use letters and digits, with spaces or _ - . if you like.")
    if compared_as(name) in _RESERVED:
        raise BadForm(username="That username is taken.")
    return {"username": name, "username_key": compared_as(name), "search_key": searched_as(name)}


def checked_email(typed: str) -> dict[str, str]:
    """The account columns for this email. Raises BadForm. It makes no DNS query."""
    if not 0 < len(address := tidied(typed)) <= LONGEST_EMAIL:
        raise BadForm(email=f"Enter an email address of at most {LONGEST_EMAIL} characters.")
    try:
        email = validate_email(address, check_deliverability=False, test_environment=True)
    except EmailNotValidError as error:
        raise BadForm(email=str(error)) from error
    return {"email": email.normalized, "email_key": compared_as(email.normalized)}


def login_key(name: str) -> dict[str, str]:
    """The column by which a typed email or username is looked up."""
    try:
        return {"email_key": checked_email(name)["email_key"]}
    except BadForm:
        return {"email_key" if "@" in name else "username_key": compared_as(name)}


def _span(lengths: range) -> str:
    return f"{lengths[0]} to {lengths[-1]}"
