"""Grids and ships."""
