"""A player's results over time."""
