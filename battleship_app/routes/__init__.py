"""HTTP routes, and the middleware and socket guard in front of Reflex."""
