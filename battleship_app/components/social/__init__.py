"""The two panels that open from the header."""
