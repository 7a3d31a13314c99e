"""Alembic's entry point.

`migrate` hands it the server's database, in a transaction. The `alembic` command gets
a scratch database with every migration applied, so writing a new one touches nobody's games.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from alembic import command, context
from alembic.operations import MigrationScript, Operations
from alembic.runtime.migration import MigrationContext
from alembic.util import CommandError
from sqlalchemy import Connection, TypeDecorator, create_engine

from battleship_app.migrations.every_table import METADATA


@contextmanager
def _scratch_database() -> Iterator[Connection]:
    with create_engine("sqlite://").begin() as connection:
        with Operations.context(migrating := MigrationContext.configure(connection)):
            for script in reversed(list(context.script.walk_revisions())):
                script.module.upgrade()
        migrating.stamp(context.script, "head")
        yield connection


def _number_in_sequence(_context: object, _heads: object, scripts: list[MigrationScript]) -> None:
    scripts[0].rev_id = f"{int(context.script.get_current_head() or 0) + 1:04}"


def _render_item(kind: str, item: Any, _context: object) -> Any:
    """A migration names SQLAlchemy's types, so that it does not change when SQLModel does."""
    if kind == "type" and isinstance(item, TypeDecorator):
        return f"sa.{item.impl!r}"
    return False  # Alembic renders it as usual


if given := context.config.attributes.get("connection"):
    context.configure(connection=given)
    context.run_migrations()
elif getattr(context.config.cmd_opts, "cmd", [None])[0] not in (command.revision, command.check):
    raise CommandError("The server migrates its own database at start. Use `revision` or `check`.")
else:
    with _scratch_database() as scratch:
        context.configure(
            connection=scratch,
            target_metadata=METADATA,
            render_as_batch=True,  # SQLite alters a table by copying it
            render_item=_render_item,
            process_revision_directives=_number_in_sequence,
        )
        context.run_migrations()
