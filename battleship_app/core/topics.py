"""Names of the pub/sub topics and presence rooms that several services share."""

QUEUES = "queues"
"""The presence room of everyone on a queue's page, and the topic for any change of a ticket."""
READY_IN_QUEUES = "ready in queues"
"""The presence room of those among them whose page is in view."""
ONLINE_PREFIX = "online "
ADMIN = "admin"
"""Published when a report comes, and for each line of the admins' log."""


def pending_games(person_id: str) -> str:
    """Published when an online match, offer or invite of theirs begins or ends, for a turn in a
    match with no clock, and when their place in a queue or their push subscription changes.
    """
    return f"pending {person_id}"


def social(account_id: str) -> str:
    """Published when anything in their social feed changes."""
    return f"social {account_id}"


def chat(series_id: str) -> str:
    """The topic of an online series' messages and mutes, and the presence room of its players."""
    return f"chat {series_id}"


def review(match_id: str) -> str:
    return f"review {match_id}"


def online_room(account_id: str) -> str:
    """The presence room that an account or a guest is in while online."""
    return ONLINE_PREFIX + account_id


def hunt(match_id: str) -> str:
    """Published when it ends, is graded or is closed early, but not for a shot."""
    return f"hunt {match_id}"


def end_screens(contest_id: str) -> str:
    """Published for what its hunts' end screens show: par, a removal, and the next round."""
    return f"end screens {contest_id}"


def contest_table(contest_id: str) -> str:
    return f"table {contest_id}"


def contest_news(contest_id: str) -> str:
    """Published when it starts or closes early, and when a player finishes a fleet or leaves."""
    return f"news {contest_id}"


def own_contests(person_id: str) -> str:
    """Published when they enter or make a contest, and when a daily hunt of theirs ends."""
    return f"contests {person_id}"


def record(person_id: str) -> str:
    return f"record {person_id}"


def attendance_room(match_id: str) -> str:
    """The presence room of those who are ready to begin a match that waits."""
    return f"attending {match_id}"


def session(session_or_account_id: str) -> str:
    """Published to make their sockets check that they are still valid."""
    return f"session {session_or_account_id}"
