"""Connect Four's State, and its words."""
