"""One page for each URL."""
