"""Names of the pub/sub topics and presence rooms that several services share."""


def pending_games(person_id: str) -> str:
    """Published when an online match, offer or invite of theirs begins or ends."""
    return f"pending {person_id}"


def social(account_id: str) -> str:
    """Published when anything in their social feed changes."""
    return f"social {account_id}"


def review(match_id: str) -> str:
    return f"review {match_id}"


def online_room(account_id: str) -> str:
    """The presence room that an account is in while it is online."""
    return f"online {account_id}"
