"""Registering, logging in, profiles and blocks."""
