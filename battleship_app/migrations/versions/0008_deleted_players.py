"""A seat says that its player deleted their account, which its name used to."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.add_column(
        "seat", sa.Column("deleted", sa.Boolean, nullable=False, server_default=sa.false())
    )
    # At one screen anybody can type that name. Online it was reserved.
    op.execute(
        """
        UPDATE seat SET deleted = TRUE, name = ''
        WHERE name = 'Former player' AND EXISTS (
            SELECT 1 FROM seat AS other
            WHERE other.match_id = seat.match_id AND other.person_id <> seat.person_id
        )
        """
    )
