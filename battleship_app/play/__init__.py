"""The game at one screen and against the computer: the lobby, the turn and the end."""
