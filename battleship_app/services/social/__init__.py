"""Friends, requests and direct messages."""
