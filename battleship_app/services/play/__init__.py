"""Playing a match: the one path for every change, and what follows from it."""
