"""Connect Four now has a coach, so its results are graded again when their record is opened."""

from alembic import op

revision = "0022"
down_revision = "0021"


def upgrade() -> None:
    op.execute("UPDATE result SET graded = FALSE WHERE kind = 'connect-four'")
