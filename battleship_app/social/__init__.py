"""Friends, direct messages and notifications."""
