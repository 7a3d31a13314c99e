"""Finding an opponent, and what an online game adds to a match."""
