"""Battleship's parts of the pages."""
