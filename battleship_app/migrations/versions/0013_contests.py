"""Hunts, contests and the daily fleet."""

import sqlalchemy as sa
from alembic import op

revision = "0013"
down_revision = "0012"


def upgrade() -> None:
    op.create_table(
        "contest",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("is_daily", sa.Boolean(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("options", sa.String(), nullable=False),
        sa.Column("fleets", sa.Integer(), nullable=False),
        sa.Column("hours", sa.Integer(), nullable=False),
        sa.Column("waits_for_maker", sa.Boolean(), nullable=False),
        sa.Column("maker_id", sa.String(), nullable=True),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("closes_at", sa.DateTime(timezone=True), nullable=True),
        sa.Column("rerun_id", sa.String(), nullable=True),
        sa.ForeignKeyConstraint(["maker_id"], ["person.id"], name=op.f("fk_contest_maker_id")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_contest")),
    )
    with op.batch_alter_table("contest", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_contest_closes_at"), ["closes_at"], unique=False)
        batch_op.create_index(batch_op.f("ix_contest_maker_id"), ["maker_id"], unique=False)

    op.create_table(
        "contest_fleet",
        sa.Column("contest_id", sa.String(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("setup", sa.String(), nullable=False),
        sa.Column("par", sa.Float(), nullable=True),
        sa.ForeignKeyConstraint(
            ["contest_id"],
            ["contest.id"],
            name=op.f("fk_contest_fleet_contest_id"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("contest_id", "number", name=op.f("pk_contest_fleet")),
    )
    op.create_table(
        "entrant",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("contest_id", sa.String(), nullable=False),
        sa.Column("person_id", sa.String(), nullable=False),
        sa.Column("nickname", sa.String(), nullable=False),
        sa.Column("joined_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("removed", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(
            ["contest_id"], ["contest.id"], name=op.f("fk_entrant_contest_id"), ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["person_id"], ["person.id"], name=op.f("fk_entrant_person_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_entrant")),
    )
    with op.batch_alter_table("entrant", schema=None) as batch_op:
        batch_op.create_index("ix_entrant_once", ["contest_id", "person_id"], unique=True)
        batch_op.create_index(batch_op.f("ix_entrant_person_id"), ["person_id"], unique=False)

    op.create_table(
        "hunt",
        sa.Column("match_id", sa.String(), nullable=False),
        sa.Column("contest_id", sa.String(), nullable=False),
        sa.Column("person_id", sa.String(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("started_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("streak_until", sa.DateTime(timezone=True), nullable=True),
        sa.Column("skill", sa.Float(), nullable=True),
        sa.Column("luck", sa.Float(), nullable=True),
        sa.Column("in_spread", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["contest_id"], ["contest.id"], name=op.f("fk_hunt_contest_id")),
        sa.ForeignKeyConstraint(
            ["match_id"], ["match.id"], name=op.f("fk_hunt_match_id"), ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(["person_id"], ["person.id"], name=op.f("fk_hunt_person_id")),
        sa.PrimaryKeyConstraint("match_id", name=op.f("pk_hunt")),
    )
    with op.batch_alter_table("hunt", schema=None) as batch_op:
        batch_op.create_index("ix_hunt_once", ["contest_id", "person_id", "number"], unique=True)
        batch_op.create_index(batch_op.f("ix_hunt_person_id"), ["person_id"], unique=False)
        batch_op.create_index(
            "ix_hunt_ungraded",
            ["started_at"],
            unique=False,
            sqlite_where=sa.text("skill IS NULL"),
            postgresql_where=sa.text("skill IS NULL"),
        )

    op.create_table(
        "spread",
        sa.Column("contest_id", sa.String(), nullable=False),
        sa.Column("shots", sa.Integer(), nullable=False),
        sa.Column("players", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(
            ["contest_id"], ["contest.id"], name=op.f("fk_spread_contest_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("contest_id", "shots", name=op.f("pk_spread")),
    )
    with op.batch_alter_table("match", schema=None) as batch_op:
        batch_op.add_column(sa.Column("contest_id", sa.String(), nullable=True))
        batch_op.add_column(sa.Column("closes_at", sa.DateTime(timezone=True), nullable=True))
