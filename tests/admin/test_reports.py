"""What a report keeps, and closing and reopening one."""

from dataclasses import replace

import httpx
import pytest

from battleship_app.accounts.reports.reports import NothingToReport, Place, lines_of
from battleship_app.admin import admin_text
from battleship_app.core.caller import Caller
from battleship_app.core.rate_limit import TooFast
from battleship_app.errors import Refusal
from battleship_app.play.match.new_match import Plan
from battleship_app.social.block_and_report import BlockAndReport
from battleship_app.social.feed import FeedSubscription
from battleship_app.web.http.guests import SESSION_COOKIE
from tests.drivers.accounts import make_admin, register
from tests.drivers.hunts import TETRIS_CONTEST, first
from tests.drivers.pictures import picture_file
from tests.drivers.seating import invited_game
from tests.drivers.social_feed import befriend, feed_of, friends_of

TETRIS = Plan("battleship", {"rules": "tetris"}, clock=True)
GUEST = Caller("guest", "tab")


async def overview(services, host):
    return await first(services.admin.watch(host))


async def reports(services, host):
    return [each.report for each in (await overview(services, host)).reports]


@pytest.mark.both_databases
@pytest.mark.parametrize("parting", ["block", "remove"])
async def test_a_message_can_be_read_and_reported_after_its_writer_has_left(
    services, three, host, clock, parting
):
    ann, bo, _ = three
    await befriend(services, ann, bo)
    await services.direct_messages.send(bo, ann.account_id, "An insult")
    await getattr(services.friends, parting)(bo, ann.account_id)

    await services.social_feed.open_conversation(ann, FeedSubscription(), bo.account_id)
    feed = await feed_of(services, ann, talking_to=bo.account_id)
    await services.reports.send(ann, Place.MESSAGES, bo.account_id, feed.messages[0].id)

    assert [each.username for each in feed.former_friends] == ["Bo"]
    assert (await feed_of(services, bo)).former_friends == ()
    assert lines_of(*await reports(services, host)) == [("Bo", "An insult", True)]
    clock.advance(days=30)
    feed = await feed_of(services, ann, talking_to=bo.account_id)
    assert (feed.former_friends, feed.messages) == ((), ())


async def test_with_chat_off_no_conversation_opens(services, with_settings, three):
    ann, bo, cy = three
    for friend in (bo, cy):
        await befriend(services, ann, friend)
        await services.direct_messages.send(friend, ann.account_id, "Hello")
    await services.friends.remove(cy, ann.account_id)

    feed = await feed_of(with_settings(chat_is_on=False), ann, talking_to=bo.account_id)

    assert (feed.companion, feed.former_friends, feed.chat_is_on) == (None, (), False)


async def test_block_and_report_does_both_or_neither(services, three, host, clock):
    ann, bo, cy = three
    both = services.runtime.service(BlockAndReport)
    await befriend(services, ann, bo)
    for text in ("Hello", "An insult"):
        await services.direct_messages.send(bo, ann.account_id, text)
    match_id = await invited_game(services, ann, cy, TETRIS)
    await services.game_chat.say(cy, match_id, "Another")
    (line,) = (await first(services.game_chat.watch(ann, match_id))).chat
    code = await services.contests.create(bo, TETRIS_CONTEST)

    for target in (
        (Place.PLAYER, cy.account_id, None),
        (Place.MESSAGES, bo.account_id, 999),
        (Place.CONTEST_NAME, code, None),
    ):
        with pytest.raises(NothingToReport):
            await both.send(ann, bo.account_id, *target)
    assert (await friends_of(services, ann), await reports(services, host)) == (["Bo"], [])

    await both.send(ann, bo.account_id, Place.PLAYER, bo.account_id, None)
    clock.advance(seconds=1)
    await both.send(ann, cy.account_id, Place.GAME, match_id, line.id)

    assert [each.username for each in (await feed_of(services, ann)).blocked] == ["Bo", "Cy"]
    assert list(map(lines_of, await reports(services, host))) == [
        [("Cy", "Another", True)],
        [("Bo", "Hello", False), ("Bo", "An insult", True)],
    ]


async def test_a_closed_report_keeps_its_place_on_an_open_page_and_can_be_reopened(
    services, three, host, clock
):
    for tab in three:
        clock.advance(seconds=1)
        await services.reports.send(GUEST, Place.PLAYER, tab.account_id)
    before, _ = admin_text.reports(await overview(services, host), "", [])
    newest = before[0]["id"]

    async def lists(as_shown):
        both = admin_text.reports(await overview(services, host), "", as_shown)
        return [[(each["subject"], each["is_closed"]) for each in part] for part in both]

    await services.admin.close_report(host, newest)
    with pytest.raises(Refusal, match="not open"):
        await services.admin.close_report(host, newest)

    others = [("Bo", False), ("Ann", False)]
    assert await lists(before) == [[("Cy", True), *others], []]
    assert await lists([]) == [others, [("Cy", True)]]

    await services.admin.reopen_report(host, newest)
    with pytest.raises(Refusal, match="open already"):
        await services.admin.reopen_report(host, newest)

    assert await lists([]) == [[("Cy", False), *others], []]
    assert (await overview(services, host)).log[0].what == "reopened a report about Cy"


async def test_a_contests_name_is_reported_and_renamed_in_its_later_rounds_too(
    services, three, host
):
    ann = three[0]
    code = await services.contests.create(GUEST, replace(TETRIS_CONTEST, name="Rude"))
    await services.contests.close(GUEST, code)
    await services.contests.run_again(GUEST, code)
    with pytest.raises(Refusal, match="That is you"):
        await services.reports.send(GUEST, Place.CONTEST_NAME, code)

    await services.reports.send(ann, Place.CONTEST_NAME, code)

    (entry,), _ = admin_text.reports(await overview(services, host), "", [])
    assert (entry["subject"], entry["is_nickname"]) == ("Rude", False)
    with pytest.raises(Refusal, match="Rename the contest"):
        await services.admin.remove_nickname(host, entry["id"])
    await services.admin.rename_contest(host, entry["contests"][0]["code"], "Friday")
    rounds = (await services.admin.search(host, "")).contests
    assert [each.name for each in rounds] == ["Friday", "Friday"]


async def test_reports_are_no_way_to_guess_a_contests_code(services):
    for _ in range(10):
        with pytest.raises(Refusal, match="No contest"):
            await services.reports.send(GUEST, Place.CONTEST_NAME, "BCD234")

    with pytest.raises(TooFast):
        await services.reports.send(GUEST, Place.CONTEST_NAME, "BCD234")


@pytest.mark.both_databases
async def test_a_report_keeps_the_picture_for_admins_for_as_long_as_it_lasts(
    services, three, host, clock
):
    ann, bo, _ = three
    await services.avatars.change(ann.account_id, picture_file())
    tag = (await feed_of(services, ann)).me.picture
    webp = await services.avatars.find(ann.account_id, tag)
    for reporter in (bo, GUEST):
        await services.reports.send(reporter, Place.PLAYER, ann.account_id)

    await services.avatars.remove(ann.account_id)

    assert await services.reports.picture(bo.account_id, tag) is None
    for report in await reports(services, host):
        assert await services.reports.picture(host.account_id, report.picture) == webp
        await services.admin.close_report(host, report.id)
        clock.advance(days=31)
        await services.housekeeping.sweep()
    assert await services.reports.picture(host.account_id, tag) is None


def test_a_reported_picture_is_served_to_admins_only(server):
    admin, player, tag = register(server), register(server), "0123456789abcdef"
    make_admin(server, admin)
    server.sql("INSERT INTO reported_picture VALUES (?, ?)", tag, b"picture")

    def get(session_key, name=tag):
        url = f"http://127.0.0.1:{server.port}/pictures/reported/{name}.webp"
        headers = {"cookie": f"{SESSION_COOKIE}={session_key}"}
        return httpx.get(url, headers=headers, trust_env=False)

    answer = get(admin.session_key)
    assert (answer.content, answer.headers["cache-control"]) == (b"picture", "no-store")
    refused = get(player.session_key), get(""), get(admin.session_key, "%00")
    assert [each.status_code for each in refused] == [404] * 3
