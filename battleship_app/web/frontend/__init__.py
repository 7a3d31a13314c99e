"""Configures Reflex, and builds the frontend."""
