"""Connect Four's rack and its words."""
