"""Hunts, and the contests and daily fleets that they belong to."""
