"""Players' records, with a row for each game that is stored already."""

import json
from contextlib import suppress

import sqlalchemy as sa
from alembic import op

revision = "0014"
down_revision = "0013"

_COPY_RESULTS = """
    INSERT INTO result
        (person_id, match_id, seat, kind, rules, opponent, won, shots,
        hinted, ended_at, graded, mistakes)
    SELECT
        own.person_id, match.id, own.number, match.kind,
        CASE WHEN match.kind = 'battleship' THEN match.options ELSE match.kind END,
        CASE
            WHEN match.contest_id IS NOT NULL THEN 'hunt'
            ELSE COALESCE(other.computer_level, 'online')
        END,
        match.winner = own.number,
        CASE WHEN match.winner = own.number AND match.end_reason = 'played out'
            THEN NULLIF(own.shots, 0)
        END,
        match.hints <> 0, match.played_at, FALSE, ''
    FROM match
    JOIN seat AS own ON own.match_id = match.id
    JOIN seat AS other ON other.match_id = match.id AND other.number <> own.number
    JOIN person ON person.id = own.person_id
    WHERE (match.winner IS NOT NULL OR match.end_reason = 'played out')
        AND NOT own.deleted AND own.person_id <> COALESCE(other.person_id, '')
    ORDER BY match.played_at, match.id
"""

# Only online games and hunts have stored their number of shots.
_UNCOUNTED_WINS = """
    SELECT result.id, match.id, match.options, match.first_seat, own.setup, other.setup
    FROM result
    JOIN match ON match.id = result.match_id
    JOIN seat AS own ON own.match_id = match.id AND own.number = 1
    JOIN seat AS other ON other.match_id = match.id AND other.number = 2
    WHERE result.won AND result.shots IS NULL AND result.seat = 1
        AND match.kind = 'battleship' AND match.end_reason = 'played out'
"""


def upgrade() -> None:
    op.create_table(
        "result",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("person_id", sa.String(), nullable=False),
        sa.Column("match_id", sa.String(), nullable=False),
        sa.Column("seat", sa.Integer(), nullable=False),
        sa.Column("kind", sa.String(), nullable=False),
        sa.Column("rules", sa.String(), nullable=False),
        sa.Column("opponent", sa.String(), nullable=False),
        sa.Column("won", sa.Boolean(), nullable=True),
        sa.Column("shots", sa.Integer(), nullable=True),
        sa.Column("hinted", sa.Boolean(), nullable=False),
        sa.Column("ended_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("graded", sa.Boolean(), nullable=False),
        sa.Column("skill", sa.Float(), nullable=True),
        sa.Column("mistakes", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(
            ["person_id"], ["person.id"], name=op.f("fk_result_person_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_result")),
    )
    op.create_index("ix_result_once", "result", ["match_id", "seat"], unique=True)
    op.create_index(op.f("ix_result_person_id"), "result", ["person_id"])
    op.add_column("match", sa.Column("account_id", sa.String(), nullable=True))
    connection = op.get_bind()
    connection.execute(sa.text(_COPY_RESULTS))
    _name_rules(connection)
    _count_shots(connection)


def _name_rules(connection: sa.Connection) -> None:
    """Battleship's rows were given their whole options."""
    copied = sa.text("SELECT DISTINCT rules FROM result WHERE kind = 'battleship'")
    change = sa.text("UPDATE result SET rules = :rules WHERE rules = :options")
    for options in connection.scalars(copied).all():
        with suppress(ValueError, TypeError, KeyError):
            rules = str(json.loads(options)["rules"])
            connection.execute(change, {"options": options, "rules": rules})


def _count_shots(connection: sa.Connection) -> None:
    log = sa.text("SELECT notation FROM move WHERE match_id = :id ORDER BY number")
    change = sa.text("UPDATE result SET shots = :shots WHERE id = :id")
    wins = connection.execute(sa.text(_UNCOUNTED_WINS)).all()
    for result_id, match_id, options, first_seat, *setups in wins:
        moves = connection.scalars(log, {"id": match_id}).all()
        # A damaged game keeps its result, with no number of shots.
        with suppress(ValueError, TypeError, KeyError, AttributeError):
            is_streak = json.loads(options).get("firing") == "streak"
            fleets = [
                {cell for ship in json.loads(each) for cell in ship["cells"]} for each in setups
            ]
            shooter, shots = first_seat - 1, [0, 0]
            for move in moves:
                shots[shooter] += len(move.split())
                if not (is_streak and move in fleets[1 - shooter]):
                    shooter = 1 - shooter
            connection.execute(change, {"id": result_id, "shots": shots[0] or None})
