"""Pieces of page. They take data and handlers, and know no rules."""
