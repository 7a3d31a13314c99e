"""What stands between a browser's socket and an event handler."""
