"""Creating, changing, saving and watching a match, of any game."""
