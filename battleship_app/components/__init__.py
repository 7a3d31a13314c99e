"""UI components. They take data and event handlers, and contain no game rules."""
