"""Battleship's States, and its words."""
