"""Accounts: signing in, profiles, avatars and moderation."""
