"""A message with those around it, from a game's chat or a conversation."""

from typing import Any

from sqlalchemy import Connection, Row, Select


def rows_around(
    connection: Connection, messages: Select[*tuple[Any, ...]], message_id: int, each_side: int
) -> list[Row[*tuple[Any, ...]]]:
    """The oldest first."""
    ids = messages.selected_columns.id
    up_to_it = messages.where(ids <= message_id).order_by(ids.desc()).limit(each_side + 1)
    after_it = messages.where(ids > message_id).order_by(ids).limit(each_side)
    return [*reversed(connection.execute(up_to_it).all()), *connection.execute(after_it)]
