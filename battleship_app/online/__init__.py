"""Playing someone at another screen: seating, the chat and spectators."""
