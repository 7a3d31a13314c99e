"""Connect Four's words, and its rack as data."""
