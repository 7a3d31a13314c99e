"""A contest's table, kept as the page's script keeps it."""


def edited(standings, edits):
    """The rows after the edits, each with its place."""
    rows = list(standings) if edits["old_version"] else []
    places = edits.get("places", [row["place"] for row in rows])
    for start, deleted, inserted in edits["splices"]:
        rows[start : start + deleted] = inserted
    return [row | {"place": place} for row, place in zip(rows, places, strict=True)]
