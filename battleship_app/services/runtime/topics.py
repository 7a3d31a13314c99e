"""The topics and rooms that several services share."""


def pending_games(person_id: str) -> str:
    """An online match, offer or invite of theirs has begun or ended."""
    return f"calls {person_id}"


def social(account_id: str) -> str:
    """Something in their panels has changed."""
    return f"social {account_id}"


def review(match_id: str) -> str:
    return f"review {match_id}"


def online_room(account_id: str) -> str:
    """The room in which an account is, while it is online."""
    return f"online {account_id}"
