"""Battleship's grids, its turn and its words."""
