"""The schema's history, and what works on every table."""
