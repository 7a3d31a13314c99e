"""Writes each match's and each contest's rule set out in full, as its preset stood."""

import json
from contextlib import suppress

import sqlalchemy as sa
from alembic import op

revision = "0015"
down_revision = "0014"

_PRESETS = {
    "tetris": {
        "title": "Tetris fleet",
        "size": 8,
        "ships": "L=xo.xo.xx,Block=xx.xx,Line=xxxx,Line=xxxx",
    },
    "classic": {
        "title": "Classic",
        "size": 10,
        "ships": "Aircraft Carrier=xxxxx,Battleship=xxxx,"
        "Destroyer=xxx,Submarine=xxx,Patrol Boat=xx",
    },
}


def upgrade() -> None:
    connection = op.get_bind()
    for table, which in (("match", "kind = 'battleship'"), ("contest", "TRUE")):
        stored = sa.text(f"SELECT DISTINCT options FROM {table} WHERE {which}")
        change = sa.text(f"UPDATE {table} SET options = :new WHERE options = :old AND {which}")
        for old in connection.scalars(stored).all():
            with suppress(ValueError, TypeError, KeyError):  # damaged, or a host's own rule set
                options = json.loads(old)
                new = json.dumps(options | {"rule_set": _PRESETS[options["rules"]]})
                connection.execute(change, {"old": old, "new": new})
