"""Turns views into words and plain data for the pages. Nothing here imports Reflex."""
