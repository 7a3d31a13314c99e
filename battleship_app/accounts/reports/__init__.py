"""Reporting a player to the host."""
