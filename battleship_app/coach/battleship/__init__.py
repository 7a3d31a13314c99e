"""What the coach says and draws for Battleship."""
