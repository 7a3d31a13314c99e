"""The computer at Battleship."""
