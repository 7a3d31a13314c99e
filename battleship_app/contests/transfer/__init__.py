"""Bringing a guest's games and contests over to an account."""
