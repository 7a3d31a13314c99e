"""Connect Four's parts of the pages."""
