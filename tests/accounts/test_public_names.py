"""A school's site: no typed name reaches a pupil, and no pupil's name reaches a guest."""

from dataclasses import replace
from random import Random

import pytest

from battleship_app.accounts.public_names import CONTEST_NAMES, NICKNAMES, MembersOnly
from battleship_app.contests.entrants import MOST_ENTRANTS, checked_nickname
from battleship_app.core.caller import Caller
from battleship_app.errors import Refusal
from battleship_app.play.match.new_match import Plan
from tests.drivers.hunts import TETRIS_CONTEST, first
from tests.drivers.seating import invited_game
from tests.drivers.services import Services

GUEST, OTHER_GUEST = Caller("guest", "tab"), Caller("other", "tab")
DISCS = Plan("connect-four", {}, clock=True)
TEXT = "Meet me at four"


@pytest.fixture
def site(game_settings, database, clock, process_pool):
    return lambda **changed: Services(
        replace(game_settings, **changed), database, clock, Random(1), process_pool
    )


@pytest.fixture
def quiet(site):
    return site(chat_is_on=False)


async def names_in(services, code):
    table = (await services.contest_tables.view(GUEST, code)).table
    return table.contest.name, {each.entrant.nickname for each in table.standings}


async def play_out(services, one, two, match_id):
    for step, column in enumerate("ABABABA"):
        await services.matches.play((one, two)[step % 2], match_id, step, column)


async def test_a_contest_and_its_guests_get_drawn_names_and_accounts_their_own(quiet, three):
    ann, *_ = three
    for maker in (GUEST, ann):
        code = await quiet.contests.create(maker, replace(TETRIS_CONTEST, name=TEXT))
        for tab, typed in (GUEST, TEXT), (OTHER_GUEST, ""), (ann, TEXT):
            await quiet.entrants.join(tab, code, typed)
        entrant = (await quiet.contest_tables.view(GUEST, code)).own[0].entrant
        with pytest.raises(Refusal, match="only the host"):
            await quiet.contests.rename_entrant(maker, code, entrant.id, TEXT)

        name, nicknames = await names_in(quiet, code)
        assert name in CONTEST_NAMES
        assert (len(nicknames), nicknames - set(NICKNAMES)) == (3, {"Ann"})


async def test_an_account_whose_name_a_guest_has_drawn_can_still_join(quiet, three):
    code = await quiet.contests.create(GUEST, TETRIS_CONTEST)
    await quiet.entrants.join(GUEST, code, "")
    _, (drawn,) = await names_in(quiet, code)

    await quiet.entrants.join(three[0]._replace(username=drawn), code, "")

    assert len((await names_in(quiet, code))[1]) == 2


@pytest.mark.parametrize("dialect", ["sqlite"])
def test_a_full_contest_has_a_nickname_for_everyone(quiet):
    drawn = []
    for _ in range(MOST_ENTRANTS):
        drawn.append(quiet.public_names.draw_nickname(drawn))

    assert len(set(drawn)) == MOST_ENTRANTS
    assert tuple(map(checked_nickname, NICKNAMES)) == NICKNAMES


async def test_both_guests_of_an_invite_get_drawn_names(quiet):
    code = await quiet.invites.create(GUEST, replace(DISCS, name=TEXT, player_names=(TEXT, TEXT)))
    with pytest.raises(Refusal, match="only the host"):
        await quiet.invites.set_nickname(GUEST, code, TEXT)
    shown = (await first(quiet.invites.watch(OTHER_GUEST, code))).host_name

    match_id = await quiet.invites.accept(OTHER_GUEST, code, by_hand=False, nickname=TEXT)

    view = await quiet.matches.view(GUEST, match_id)
    assert (view.name, view.names[0]) == ("", shown)
    assert set(view.names) < set(NICKNAMES)


async def test_only_the_host_types_a_name(quiet, three):
    ann, host, _ = three
    await quiet.moderation.set_admin(host.username, True)
    with pytest.raises(Refusal, match="only the host"):
        await quiet.profiles.change_username(ann.client_token, TEXT)

    await quiet.admin.rename(host, ann.account_id, "Anna")
    await quiet.profiles.change_username(host.client_token, "Teacher")
    code = await quiet.contests.create(host, replace(TETRIS_CONTEST, name="Class 5"))
    await quiet.entrants.join(GUEST, code, "")
    entrant = (await quiet.contest_tables.view(GUEST, code)).own[0].entrant
    await quiet.contests.rename_entrant(host, code, entrant.id, "Tom")

    assert await names_in(quiet, code) == ("Class 5", {"Tom"})
    usernames = {each.profile.username for each in await quiet.moderation.accounts()}
    assert usernames == {"Anna", "Teacher", "Cy"}


async def test_a_shared_review_loses_its_typed_names(services, quiet):
    plan = replace(DISCS, name=TEXT, player_names=("Meet me", "at four"))
    match_id = (await quiet.matches.start(GUEST, plan)).match_id
    await play_out(quiet, GUEST, GUEST, match_id)
    await quiet.reviews.share(GUEST, match_id, True)

    async def names(site, tab):
        view = (await first(site.reviews.watch(tab, match_id))).view
        return view.name, *view.names

    assert await names(quiet, OTHER_GUEST) == ("", "Player 1", "Player 2")
    assert await names(quiet, GUEST) == (TEXT, "Meet me", "at four")
    assert await names(services, OTHER_GUEST) == (TEXT, "Meet me", "at four")


async def test_with_registration_closed_the_players_need_a_log_in(services, site, three):
    ann, bo, _ = three
    school = site(registration_is_open=False)
    match_id = await invited_game(school, ann, GUEST, DISCS)
    await play_out(school, ann, GUEST, match_id)

    for ask in (
        lambda site, tab: site.standings.player_page(tab, "Ann", 1),
        lambda site, tab: site.standings.leaderboard(tab, ["tetris"]),
        lambda site, tab: first(site.queued_players.watch(tab)),
        lambda site, tab: first(site.reviews.watch(tab, match_id)),
        lambda site, tab: site.reports.players_in(tab, match_id),
    ):
        with pytest.raises(MembersOnly):
            await ask(school, OTHER_GUEST)
        await ask(school, bo)
        await ask(services, OTHER_GUEST)
    with pytest.raises(MembersOnly):  # so that it does not tell who has an account
        await school.standings.player_page(GUEST, "Nobody", 1)
    assert (await first(school.reviews.watch(GUEST, match_id))).is_own
