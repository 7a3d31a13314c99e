"""The host's page, and the lobby's link to it."""
