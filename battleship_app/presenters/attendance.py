"""What a player is told while a game waits for both to be there."""

from battleship_app.services.online.seating import Attendance

IF_ACCEPTED = "If you accept, the game waits until you are both here, for up to a day."


def attendance_note(attendance: Attendance, opponent: str) -> str:
    if attendance.is_playing:
        return "You are in another online game. This one can begin once that is over."
    if attendance.is_called:
        return f"{opponent} is here."
    if attendance.opponent_is_playing:
        return f"{opponent} is in another online game, and has been told that you are here."
    if attendance.opponent_is_online:
        return f"{opponent} is on the site, and has been called."
    return f"{opponent} is away, and will be told that you came."
