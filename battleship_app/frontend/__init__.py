"""Building the browser's half of the app."""
