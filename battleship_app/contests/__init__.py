"""Hunts: the daily fleet, and contests in which everyone hunts the same fleets."""
