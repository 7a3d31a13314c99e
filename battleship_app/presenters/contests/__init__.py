"""The words and figures of hunts, contests and the daily fleet."""
