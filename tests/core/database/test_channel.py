import asyncio
from dataclasses import replace

import pytest
from sqlalchemy import event, text

from battleship_app.core.database.channel import PIECE_LENGTH, Channel
from battleship_app.errors import CannotStart, Refusal
from battleship_app.migrations.migrate import migrate, prepare_storage
from tests.drivers.programs import PgBouncer

pytestmark = pytest.mark.parametrize("dialect", ["postgresql"])


@pytest.fixture
def channel(game_settings):
    opened = Channel(game_settings.database_url)
    yield opened
    opened.close()


@pytest.mark.parametrize("length", [1, PIECE_LENGTH, PIECE_LENGTH + 1, 40 * PIECE_LENGTH])
async def test_a_message_of_any_length_arrives_whole(channel, length):
    async with channel.listen() as listener:
        await channel.send("x" * length)

        assert await listener.receive() == "x" * length


async def test_writes_that_share_a_commit_share_a_notification_and_a_refused_one_sends_nothing(
    channel, database
):
    def refuse(_):
        raise Refusal("No.")

    statements = []
    event.listen(database.writer, "before_cursor_execute", lambda *run: statements.append(run[2]))
    async with channel.listen() as listener:
        await asyncio.gather(
            database.write(lambda _: None, "first"),
            database.write(refuse, "refused"),
            database.write(lambda _: None),
            database.write(lambda _: None, "last"),
            return_exceptions=True,
        )

        assert await listener.receive() == "first\nlast"
    assert sum("pg_notify" in statement for statement in statements) == 1


async def test_a_site_in_another_schema_is_not_heard(channel, database, game_settings):
    await database.write(lambda db: db.execute(text("CREATE SCHEMA other")))
    url = f"{game_settings.database_url}?options=-csearch_path%3Dother"
    other = Channel(url)
    try:
        migrate(url)
        async with channel.listen() as listener:
            await other.send("theirs")
            await channel.send("ours")

            assert await listener.receive() == "ours"
    finally:
        other.close()
        await database.write(lambda db: db.execute(text("DROP SCHEMA other CASCADE")))


def through(pooler, postgres, settings):
    url = settings.database_url.replace(f":{postgres.port}/", f":{pooler.port}/")
    return replace(settings, database_url=url)


def test_a_pooler_in_transaction_mode_is_refused_at_start(postgres, game_settings):
    with PgBouncer(postgres, "transaction") as pooler:  # noqa: SIM117
        with pytest.raises(CannotStart, match="BATTLESHIP_DATABASE_URL to the direct connection"):
            prepare_storage(through(pooler, postgres, game_settings))


async def test_a_pooler_in_session_mode_works(postgres, game_settings):
    with PgBouncer(postgres, "session") as pooler:
        prepare_storage(settings := through(pooler, postgres, game_settings))
        channel = Channel(settings.database_url)
        async with channel.listen() as listener:
            await channel.send("Hello")

            assert await listener.receive() == "Hello"
        channel.close()
