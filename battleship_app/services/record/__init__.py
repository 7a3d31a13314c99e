"""Each player's record of results, skill and mistakes."""
