"""Emails with a curly apostrophe or full-width letters become the address that was meant."""

import unicodedata

import sqlalchemy as sa
from alembic import op

revision = "0018"
down_revision = "0017"

_PLAIN = {wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)} | dict.fromkeys(
    (0x2018, 0x2019, 0x02BC), ord("'")
)


def upgrade() -> None:
    account = sa.table("account", *map(sa.column, ("person_id", "email", "email_key")))
    connection = op.get_bind()
    rows = connection.execute(sa.select(account).order_by(account.c.person_id)).all()
    taken = {row.email_key for row in rows}
    for person_id, email, old_key in rows:
        plain = email.translate(_PLAIN)
        key = unicodedata.normalize("NFKC", plain).casefold()
        # If another account has that address, this one keeps its own, and logs in by username.
        if plain != email and (key == old_key or key not in taken):
            taken.add(key)
            own = account.update().where(account.c.person_id == person_id)
            connection.execute(own.values(email=plain, email_key=key))
