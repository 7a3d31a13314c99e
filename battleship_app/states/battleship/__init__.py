"""Battleship's States."""
