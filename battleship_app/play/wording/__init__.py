"""The words of the lobby and the game screen, for any game."""
