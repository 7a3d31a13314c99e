"""Keeps released names working after a move or a rename. docs/interface.md says what is public."""
