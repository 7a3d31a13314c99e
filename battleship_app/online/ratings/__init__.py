"""Ratings, players' pages and the leaderboard."""
