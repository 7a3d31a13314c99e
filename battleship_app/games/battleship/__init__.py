"""The rules of Battleship."""
