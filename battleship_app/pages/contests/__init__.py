"""The pages of hunts, contests and the daily fleet."""
