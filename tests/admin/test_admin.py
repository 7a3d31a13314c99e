"""Reports, the host's page, and the settings for a school."""

import asyncio
import inspect
from contextlib import aclosing
from dataclasses import replace

import pytest

from battleship_app.accounts.accounts import RegistrationClosed
from battleship_app.accounts.public_names import ChatIsOff
from battleship_app.accounts.reports.reports import NothingToReport, Place, lines_of
from battleship_app.admin.admin import Admin, NoSuchPage
from battleship_app.core.caller import Caller
from battleship_app.core.rate_limit import TooFast
from battleship_app.errors import Refusal
from battleship_app.play.match.new_match import Plan
from tests.drivers.accounts import PASSWORD
from tests.drivers.hunts import TETRIS_CONTEST, first
from tests.drivers.pictures import picture_file
from tests.drivers.seating import invited_game
from tests.drivers.social_feed import befriend, feed_of

TETRIS = Plan("battleship", {"rules": "tetris"}, clock=True)
GUEST = Caller("guest", "tab")


async def reports(services, host):
    return [each.report for each in (await first(services.admin.watch(host))).reports]


async def game(services, one, other, nickname=""):
    return await invited_game(services, one, other, TETRIS, nickname=nickname)


async def test_a_report_keeps_the_lines_around_it_and_no_other_private_message(
    services, three, host, clock
):
    ann, bo, cy = three
    for friend in (bo, cy):
        await befriend(services, ann, friend)
    for number in range(15):
        await services.direct_messages.send(bo, ann.account_id, f"line {number}")
        await services.direct_messages.send(cy, ann.account_id, "secret")
    said = (await feed_of(services, ann, talking_to=bo.account_id)).messages

    for _ in range(2):
        await services.reports.send(ann, Place.MESSAGES, bo.account_id, said[7].id, " Rude ")
    clock.advance(seconds=1)
    await services.reports.send(ann, Place.PLAYER, cy.account_id)
    await services.profiles.delete(bo.client_token, PASSWORD, "address")

    of_name, of_message = await reports(services, host)
    assert lines_of(of_message) == [("Bo", f"line {n}", n == 7) for n in range(2, 13)]
    assert (of_message.reporter, of_message.subject, of_message.note) == ("Ann", "Bo", "Rude")
    assert of_name.subject == "Cy"
    shown = await first(services.admin.watch(host)), await services.admin.search(host, "")
    assert "secret" not in repr(shown)


async def test_nobody_can_report_what_they_could_not_read(services, three, host):
    ann, bo, cy = three
    await befriend(services, ann, bo)
    await services.direct_messages.send(bo, ann.account_id, "private")
    (message,) = (await feed_of(services, ann, talking_to=bo.account_id)).messages
    match_id = await game(services, ann, bo)
    await services.game_chat.say(bo, match_id, "in the game")
    (line,) = (await first(services.game_chat.watch(ann, match_id))).chat

    for attempt in (
        (cy, Place.MESSAGES, bo.account_id, message.id),
        (GUEST, Place.MESSAGES, bo.account_id, message.id),
        (bo, Place.MESSAGES, ann.account_id, message.id),
        (bo, Place.MESSAGES, bo.account_id, message.id),
        (ann, Place.PLAYER, bo.account_id, message.id),
        (cy, Place.GAME, match_id, line.id),
        (bo, Place.GAME, match_id, line.id),
        (ann, Place.GAME, match_id, line.id + 1),
        (ann, Place.PLAYER, ann.account_id),
        (ann, Place.CONTEST, "none"),
        (ann, Place.INVITE, "none"),
        (ann, Place.PLAYER, bo.account_id, None, "x" * 301),
    ):
        with pytest.raises(Refusal):
            await services.reports.send(*attempt)
    assert await reports(services, host) == []

    await services.reports.send(ann, Place.GAME, match_id, line.id)
    assert lines_of(*await reports(services, host)) == [("Bo", "in the game", True)]


async def test_spectators_and_reviewers_can_report_the_players_that_they_see(services, three, host):
    ann, bo, cy = three
    await befriend(services, ann, bo)
    match_id = await game(services, ann, GUEST, "Rude")
    local = (await services.matches.start(GUEST, Plan("connect-four", {}))).match_id
    await services.matches.concede(GUEST, local, 0)
    await services.reviews.share(GUEST, local, True)

    account, guest = await services.reports.players_in(bo, match_id)

    assert (account[1:], guest[1:]) == (("Ann", ann.account_id), ("Rude", ""))
    assert GUEST.person_id not in guest.key
    for unseen in (match_id, local, "none"):
        assert await services.reports.players_in(cy, unseen) == []
        with pytest.raises(NothingToReport):
            await services.reports.send(cy, Place.SEAT, f"{unseen}/2")

    await services.matches.concede(ann, match_id, 0)
    assert await services.reports.players_in(ann, match_id) == [guest]
    await services.reports.send(cy, Place.SEAT, guest.key)
    await services.admin.remove_nickname(host, (await reports(services, host))[0].id)
    await services.profiles.delete(ann.client_token, PASSWORD, "address")
    assert await services.reports.players_in(cy, match_id) == [guest._replace(name="Guest")]


async def test_reports_have_a_rate_and_closed_ones_are_deleted_in_time(
    services, three, host, clock, database
):
    for number in range(20):
        await services.reports.send(GUEST, Place.PLAYER, three[0].account_id, note=str(number))
    with pytest.raises(TooFast):
        await services.reports.send(GUEST, Place.PLAYER, three[1].account_id)
    await services.admin.close_report(host, (await reports(services, host))[0].id)

    clock.advance(days=31)
    await services.housekeeping.sweep()

    assert (
        await database.read(lambda db: db.exec_driver_sql("SELECT count(*) FROM report").scalar())
        == 19
    )


async def test_every_method_refuses_all_but_an_admin(services, three, host):
    ann, former, banned = three
    for name in ("Bo", "Cy"):
        await services.moderation.set_admin(name, True)
    await services.moderation.set_admin("Bo", False)
    await services.moderation.ban("Cy")
    before = await first(services.admin.watch(host))
    sound = {str: ann.account_id, bool: True, int: 1}
    names = [name for name in vars(Admin) if not name.startswith("_")]

    for tab in (GUEST, ann, former, banned, GUEST._replace(username="Host")):
        for method in (getattr(services.admin, name) for name in names):
            _, *parameters = inspect.signature(method).parameters.values()
            call = method(tab, *(sound[each.annotation] for each in parameters))
            with pytest.raises(NoSuchPage):
                await (first(call) if inspect.isasyncgen(call) else call)

    assert "set_banned" in names
    assert await first(services.admin.watch(host)) == before


async def test_each_action_takes_effect_and_is_logged_with_who_did_it(services, three, host, clock):
    ann, bo, _ = three
    admin, them = services.admin, ann.account_id
    await befriend(services, ann, bo)
    await services.avatars.change(them, picture_file())
    match_id = await game(services, ann, bo)

    await admin.mute(host, them, 24)
    for writing in (
        services.game_chat.say(ann, match_id, "hi"),
        services.direct_messages.send(ann, bo.account_id, "hi"),
    ):
        with pytest.raises(Refusal, match=r"muted you.* 24 hours"):
            await writing
    clock.advance(hours=24)
    await services.direct_messages.send(ann, bo.account_id, "sorry")
    await admin.remove_picture(host, them)
    await admin.rename(host, them, "Anna")
    account = await services.sessions.account(ann.client_token)
    logged_out = asyncio.create_task(
        services.sessions.wait_until_outdated(ann.client_token, account)
    )
    await admin.set_banned(host, them, True)
    await logged_out
    with pytest.raises(Refusal, match="command line"):
        await admin.set_banned(host, host.account_id, True)

    (found,) = (await admin.search(host, " ÄNN ")).accounts
    assert (found.profile, found.marks) == ((them, "Anna", None), ["banned"])
    assert [(row.done_by, row.what) for row in (await first(admin.watch(host))).log] == [
        ("Host", "banned Anna"),
        ("Host", "renamed Ann to Anna"),
        ("Host", "removed the picture of Ann"),
        ("Host", "muted Ann for 24 hours"),
        ("(command line)", "made Host an admin"),
    ]


async def test_contests_are_found_and_renamed_and_guests_nicknames_removed(services, three, host):
    ann = three[0]
    code = await services.contests.create(ann, replace(TETRIS_CONTEST, name="Rüde name", fleets=3))
    await services.entrants.join(GUEST, code, "Rude")
    hunt = await services.entrants.next_hunt(GUEST, code)
    (standing,) = (await services.contest_tables.view(ann, code)).table.standings
    match_id = await game(services, ann, GUEST, "Ruder")
    await services.reports.send(ann, Place.CONTEST, standing.entrant.id)
    await services.reports.send(ann, Place.GAME, match_id)

    for typed in ("RUDE", code.lower()):
        assert [each.id for each in (await services.admin.search(host, typed)).contests] == [code]
    await services.admin.rename_contest(host, code, "Friday")
    for report in await reports(services, host):
        await services.admin.remove_nickname(host, report.id)

    table = (await services.contest_tables.view(ann, code)).table
    assert (table.contest.name, table.standings[0].entrant.nickname[:7]) == ("Friday", "Player ")
    assert (await services.matches.view(GUEST, hunt)).name == "Friday · fleet 1 of 3"
    assert tuple((await services.matches.view(ann, match_id)).names) == ("Ann", "Guest")
    assert await reports(services, host) == []

    await services.entrants.join(GUEST, code, "Rudest", as_new_player=True)
    table = (await services.contest_tables.view(ann, code)).table
    assert [each.entrant.nickname.startswith("Rude") for each in table.standings] == [False] * 2
    with pytest.raises(NothingToReport):
        await services.reports.send(GUEST, Place.GAME, hunt)


async def test_it_counts_players_and_games_now_and_this_week(services, three, host, clock):
    ann, bo, _ = three
    old = (await services.matches.start(GUEST, Plan("connect-four", {}))).match_id
    await services.matches.play(GUEST, old, 0, "A")
    clock.advance(days=8)
    await services.matches.play(ann, await game(services, ann, bo), 0, "A1")

    async with aclosing(services.pending_games.watch(ann)) as page:
        await anext(page)
        counts = (await first(services.admin.watch(host))).counts

    assert counts == (1, 1, 4, (2, 1, 0))


async def test_closed_registration_takes_a_link_that_has_uses_left(with_settings, host, clock):
    school = with_settings(registration_is_open=False)

    def register(name, link):
        return school.accounts.register(name, f"{name}@example.org", PASSWORD, "address", link)

    for_two, withdrawn, old = [await school.admin.make_link(host, uses) for uses in (2, 3, 4)]
    links = {each.uses_left: each.id for each in (await first(school.admin.watch(host))).links}
    await school.admin.withdraw_link(host, links[3])
    with pytest.raises(Refusal, match="taken"):
        await register("Host", for_two)
    rush = await asyncio.gather(
        *(register(name, for_two) for name in ("Di", "Ed", "Flo")), return_exceptions=True
    )

    assert sorted(type(each).__name__ for each in rush) == ["RegistrationClosed", "str", "str"]
    for link in ("", "guess", for_two, withdrawn, links[4]):
        with pytest.raises(RegistrationClosed):
            await register("Gus", link)
    clock.advance(days=7)
    with pytest.raises(RegistrationClosed):
        await register("Gus", old)


async def test_with_chat_and_pictures_off_none_is_taken_or_shown(services, with_settings, three):
    ann, bo, _ = three
    await befriend(services, ann, bo)
    match_id = await game(services, ann, bo)
    await services.game_chat.say(bo, match_id, "earlier")
    await services.direct_messages.send(bo, ann.account_id, "earlier")
    await services.avatars.change(ann.account_id, picture_file())
    school = with_settings(chat_is_on=False, pictures_are_on=False)

    for writing in (
        school.game_chat.say(ann, match_id, "hi"),
        school.direct_messages.send(ann, bo.account_id, "hi"),
    ):
        with pytest.raises(ChatIsOff):
            await writing
    with pytest.raises(Refusal, match="pictures off"):
        await school.avatars.change(bo.account_id, picture_file())

    feed = await feed_of(school, ann, talking_to=bo.account_id)
    assert (feed.messages, feed.unread_messages) == ((), 0)
    assert (await first(school.game_chat.watch(ann, match_id))).chat == []
    assert await school.avatars.find(ann.account_id, feed.me.picture) is None
