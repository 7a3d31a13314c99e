"""What a rename, a ban, a mute and a removed nickname do to the names that others read."""

from contextlib import aclosing
from dataclasses import replace
from datetime import timedelta

import pytest

from battleship_app.accounts.credentials import BadForm
from battleship_app.accounts.public_names import CONTEST_NAMES
from battleship_app.accounts.reports.reports import Place
from battleship_app.contests import contest_queries
from battleship_app.core.caller import Caller
from battleship_app.core.tokens import token_hash
from battleship_app.errors import Refusal
from battleship_app.play.match.new_match import Plan
from tests.drivers.accounts import PASSWORD
from tests.drivers.hunts import TETRIS_CONTEST, first
from tests.drivers.pictures import picture_file
from tests.drivers.seating import invited_game
from tests.drivers.social_feed import feed_of

TETRIS = Plan("battleship", {"rules": "tetris"}, clock=True)
GUEST, OTHER_GUEST = Caller("guest", "tab"), Caller("other guest", "tab")


async def contest_with(services, maker, *entries):
    code = await services.contests.create(maker, TETRIS_CONTEST)
    for tab, nickname in entries:
        await services.entrants.join(tab, code, nickname)
    return code


async def nickname_of(database, code, tab):
    [entry] = await database.read(lambda db: contest_queries.entries_of(db, code, {tab.online_id}))
    return entry.nickname.replace(entry.id[:6], "N")


@pytest.mark.both_databases
@pytest.mark.parametrize("action", ["rename", "ban"])
async def test_the_old_name_leaves_every_contest_table(services, sign_up, host, database, action):
    rude = await sign_up("Rude")
    codes = [
        await contest_with(services, host, (rude, "")),
        await contest_with(services, host, (rude, "RUD\u0415")),
        await contest_with(services, host, (rude, "Rude"), (GUEST, "polite")),
        await contest_with(services, host, (rude, "Sailor"), (GUEST, "Rude")),
    ]

    if action == "rename":
        await services.moderation.rename("Rude", "Polite")
    else:
        await services.moderation.ban("Rude")

    new = "Polite" if action == "rename" else "Player N"
    nicknames = [await nickname_of(database, code, rude) for code in codes]
    assert nicknames == [new, new, "Player N", "Sailor" if action == "rename" else "Player N"]
    assert await nickname_of(database, codes[-1], GUEST) == "Rude"


async def test_open_invites_and_chats_follow_a_rename(services, three):
    ann, bo, _ = three
    match_id = await invited_game(services, ann, bo, TETRIS)
    await services.game_chat.say(ann, match_id, "Hello")
    code = await services.invites.create(ann, replace(TETRIS, clock=False))
    async with (
        aclosing(services.invites.watch(GUEST, code)) as invite,
        aclosing(services.game_chat.watch(bo, match_id)) as chat,
    ):
        await anext(invite), await anext(chat)

        await services.moderation.rename("Ann", "Anna")

        assert (await anext(invite)).host_name == "Anna"
        assert (await anext(chat)).chat[0].name == "Anna"


@pytest.mark.both_databases
async def test_every_removed_username_stays_refused_until_the_host_gives_it_out(services, sign_up):
    rude, other = await sign_up("Rude"), await sign_up("Other")
    for new in ("Ruder", "Rudest", "Player 7"):
        await services.moderation.rename("rude@example.org", new)
    await services.profiles.change_username(rude.session_id, "Polite")

    for name in ("RUDE", "Rud\u0435r", "Rudest"):
        for tab in (rude, other):
            with pytest.raises(BadForm, match="host has removed"):
                await services.profiles.change_username(tab.session_id, name)
    await services.profiles.change_username(rude.session_id, "Player 7")
    await services.profiles.delete(rude.session_id, PASSWORD, "address")
    with pytest.raises(BadForm, match="host has removed"):
        await sign_up("Rude")

    await services.moderation.rename("Other", "Rude")
    await services.profiles.change_username(other.session_id, "Another")
    await services.profiles.change_username(other.session_id, "Rude")


async def test_a_refused_rename_changes_nothing(services, three):
    ann = three[0]

    with pytest.raises(BadForm, match="taken"):
        await services.moderation.rename("Ann", "Bo")

    assert not (await feed_of(services, ann)).rename_is_unseen
    await services.profiles.change_username(ann.session_id, "Anna")
    await services.profiles.change_username(ann.session_id, "Ann")


async def test_a_renamed_account_is_told_until_it_has_read_that(services, three):
    ann, bo, _ = three
    await services.moderation.rename("Ann", "Anna")
    await services.profiles.change_username(bo.session_id, "Bob")
    assert [(await feed_of(services, tab)).rename_is_unseen for tab in (ann, bo)] == [True, False]

    await services.profiles.mark_rename_seen(ann)

    assert not (await feed_of(services, ann)).rename_is_unseen
    with pytest.raises(Refusal, match="no news"):
        await services.profiles.mark_rename_seen(ann)


async def test_logging_in_by_an_old_name_tells_only_whoever_has_the_password(services, three):
    async def refusal(name, password):
        with pytest.raises(Refusal) as refused:
            await services.accounts.log_in(name, password, "address")
        return str(refused.value)

    await services.moderation.rename("Ann", "Anna")
    await services.moderation.rename("Anna", "Annie")

    assert "changed your username to “Annie”" in await refusal(" ann ", PASSWORD)
    assert await refusal("Ann", "a wrong guess") == await refusal("Nobody", PASSWORD)
    await services.moderation.ban("Annie")
    assert "banned" in await refusal("Anna", PASSWORD)


async def test_only_a_browser_of_the_banned_account_is_told_of_the_ban(services, three):
    ann, bo, _ = three
    for name in ("Ann", "Bo"):
        session = token_hash(await services.accounts.log_in(name, PASSWORD, "address"))
        await services.accounts.remember_browser(session, f"{name}'s browser")

    async def told():
        players = [ann.account_id, bo.account_id]
        browsers = ann.person_id, bo.person_id, GUEST.person_id
        return [
            await services.accounts.has_banned_user(each, lambda _: players) for each in browsers
        ]

    await services.moderation.ban("Ann")
    assert await told() == [True, False, False]
    await services.moderation.unban("Ann")
    assert await told() == [False, False, False]


async def test_a_mute_locks_every_name_and_the_picture(services, three, database, clock):
    ann = three[0]
    await services.moderation.mute("Ann", timedelta(hours=24))

    with pytest.raises(Refusal, match=r"muted you.* change a name again in 24 hours"):
        await services.profiles.change_username(ann.session_id, "Bo smells")
    with pytest.raises(Refusal, match="muted you"):
        await services.avatars.change(ann.account_id, picture_file())
    code = await services.contests.create(ann, replace(TETRIS_CONTEST, name="Bo smells"))
    await services.entrants.join(ann, code, "Bo smells")

    assert (await database.read(lambda db: contest_queries.find(db, code))).name in CONTEST_NAMES
    assert await nickname_of(database, code, ann) == "Ann"
    clock.advance(hours=24)
    await services.profiles.change_username(ann.session_id, "Anna")


@pytest.mark.parametrize("nickname", ["Rude", "Host"])
async def test_a_nickname_removed_from_an_invite_stays_removed(services, host, clock, nickname):
    code = await services.invites.create(GUEST, TETRIS)
    await services.invites.set_nickname(GUEST, code, nickname)
    await services.reports.send(OTHER_GUEST, Place.INVITE, code)
    (listed,) = (await first(services.admin.watch(host))).reports
    async with (
        aclosing(services.invites.watch(GUEST, code)) as own_page,
        aclosing(services.invites.watch(OTHER_GUEST, code)) as other_page,
    ):
        await anext(own_page), await anext(other_page)

        await services.admin.remove_nickname(host, listed.report.id)

        shown = [await anext(own_page), await anext(other_page)]
    assert [(each.host_name, each.nickname_is_locked) for each in shown] == [
        ("Guest", True),
        ("Guest", False),
    ]
    theirs = await services.invites.create(OTHER_GUEST, TETRIS)
    await services.invites.set_nickname(OTHER_GUEST, theirs, nickname)
    with pytest.raises(Refusal, match="removed your nickname"):
        await services.invites.set_nickname(GUEST, code, f"{nickname}!")
    with pytest.raises(Refusal, match="removed your nickname"):
        await services.invites.accept(GUEST, theirs, by_hand=False, nickname=f"{nickname}!")

    clock.advance(days=7)
    code = await services.invites.create(GUEST, TETRIS)
    with pytest.raises(Refusal, match="removed that name"):
        await services.invites.set_nickname(GUEST, code, nickname.upper())
    await services.invites.set_nickname(GUEST, code, "Polite")
