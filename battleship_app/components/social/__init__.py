"""The two panels that open from the header, and reporting and blocking on any page."""
