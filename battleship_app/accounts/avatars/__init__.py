"""Players' pictures."""
