"""Connect Four's State."""
