"""A player's own record, in words and figures."""
