"""A contest's live table, its download and its replay."""
