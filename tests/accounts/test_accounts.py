import asyncio
from dataclasses import replace
from random import Random

import pytest

from battleship_app.accounts import accounts
from battleship_app.accounts.credentials import BadForm
from battleship_app.core.attempts import ATTEMPT
from battleship_app.core.caller import SignedOut
from battleship_app.core.fair_queue import QueueFull
from battleship_app.core.rate_limit import TooFast
from battleship_app.core.tokens import token_hash
from tests.drivers.accounts import PASSWORD
from tests.drivers.services import Services

HERE = "address"


async def who(services, key):
    account = await services.sessions.account(token_hash(key))
    return account and account.username


@pytest.mark.parametrize("name", ["zoë", " ZOE\u0308 ", "Zoë@Example.org", " zoë@EXAMPLE.ORG\r\n"])
async def test_a_name_or_an_email_may_be_spelt_loosely(services, name):
    await services.accounts.register("Zoë", "zoë@example.org", "café au lait", HERE)

    key = await services.accounts.log_in(name, "cafe\u0301 au lait", HERE)

    assert await who(services, key) == "Zoë"


@pytest.mark.parametrize(
    ("username", "email", "password", "wrong"),
    [
        ("A", "nobody", "short", {"username", "email", "password"}),
        ("x" * 21, "a@" + "b" * 300 + ".org", "x" * 257, {"username", "email", "password"}),
        ("ANN", " ann@EXAMPLE.org", PASSWORD, {"username", "email"}),
        ("\uff41\uff4e\uff4e", "bo@example.org", PASSWORD, {"username"}),
        ("a@b", "bo@example.org\nBcc: x@example.org", PASSWORD, {"username", "email"}),
        ("..", "bo@example.org", PASSWORD, {"username"}),
        ("Guest", "bo@example.org", PASSWORD, {"username"}),
    ],
)
async def test_every_wrong_field_is_named(services, sign_up, username, email, password, wrong):
    await sign_up("Ann")

    with pytest.raises(BadForm) as refusal:
        await services.accounts.register(username, email, password, HERE)

    assert set(refusal.value.errors) == wrong


async def test_the_longest_and_the_shortest_are_allowed(services):
    await services.accounts.register("Bo", "bo@example.org", "x" * 8, HERE)
    await services.accounts.register("é" * 20, "long@example.org", "é" * 256, HERE)

    assert await services.accounts.log_in("é" * 20, "é" * 256, HERE)


async def test_of_many_who_ask_for_one_name_at_once_one_gets_it(services):
    asking = (
        services.accounts.register("Ann", f"{n}@example.org", PASSWORD, HERE) for n in range(6)
    )

    answers = await asyncio.gather(*asking, return_exceptions=True)

    assert sorted(type(answer).__name__ for answer in answers) == ["BadForm"] * 5 + ["str"]


async def test_an_unknown_name_and_a_wrong_password_get_the_same_answer(services, sign_up):
    await sign_up("Ann")

    answers = await asyncio.gather(
        *(services.accounts.log_in(name, "not it at all", HERE) for name in ("Ann", "Nobody")),
        return_exceptions=True,
    )

    assert answers[0].errors == answers[1].errors


async def test_ten_wrong_passwords_lock_out_that_account_at_that_address(services, sign_up, clock):
    for name in ("Ann", "Bo"):
        await sign_up(name)
    for _ in range(12):
        await services.accounts.log_in("Ann", PASSWORD, HERE)  # right ones are not counted
    guesses = (
        services.accounts.log_in(name, "a guess", HERE) for name in ["Ann", "ann@example.org"] * 8
    )

    answers = await asyncio.gather(*guesses, return_exceptions=True)

    assert sum(isinstance(answer, BadForm) for answer in answers) == 10
    clock.advance(minutes=7)
    with pytest.raises(TooFast, match="Try again in 3 minutes"):
        await services.accounts.log_in("Ann", PASSWORD, HERE)
    assert await services.accounts.log_in("Ann", PASSWORD, "elsewhere")
    assert await services.accounts.log_in("Bo", PASSWORD, HERE)
    clock.advance(minutes=3)
    assert await services.accounts.log_in("Ann", PASSWORD, HERE)


async def lock_out_and_reset(services):
    await services.accounts.register("Ann", "ann@example.org", PASSWORD, HERE)
    for refusal in [BadForm] * 10 + [TooFast]:
        with pytest.raises(refusal):
            await services.accounts.log_in("Ann", "a guess", HERE)
    await services.accounts.reset_password(
        await services.moderation.reset_token("Ann"), "a new one", "her phone"
    )


async def test_after_a_reset_the_new_password_works_where_the_wrong_ones_were_tried(services):
    await lock_out_and_reset(services)

    assert await who(services, await services.accounts.log_in("Ann", "a new one", HERE)) == "Ann"


async def test_wrong_passwords_are_counted_across_workers_and_under_hashed_keys(
    new_worker, sign_up, database, clock
):
    await sign_up("Ann")
    for refusal in [BadForm] * 10 + [TooFast]:
        with pytest.raises(refusal):
            await new_worker().accounts.log_in("Ann", "a guess", HERE)

    def stored(db):
        return str(db.execute(ATTEMPT.select()).all())

    assert "Ann" not in await database.read(stored)
    assert HERE not in await database.read(stored)
    clock.advance(hours=1)
    await new_worker().housekeeping.sweep()
    assert await database.read(stored) == "[]"


@pytest.mark.slow
@pytest.mark.parametrize("name", ["Ann", "Nobody"])
async def test_unknown_browsers_share_100_wrong_passwords_an_hour_whatever_they_claim_to_be(
    services, sign_up, clock, name
):
    await sign_up("Ann")
    guesses = (services.accounts.log_in(name, "a guess", f"at {n}", f"{n}") for n in range(101))

    answers = await asyncio.gather(*guesses, return_exceptions=True)

    assert sum(isinstance(answer, BadForm) for answer in answers) == 100
    clock.advance(minutes=50)
    with pytest.raises(TooFast, match="Try again in 10 minutes"):
        await services.accounts.log_in(name, PASSWORD, "elsewhere", "a new browser")


@pytest.mark.slow
async def test_a_known_browser_has_a_count_of_its_own_and_a_reset_link_works(services, sign_up):
    ann, bo = await sign_up("Ann"), await sign_up("Bo")
    await services.accounts.remember_browser(ann.client_token, "her laptop")
    await services.accounts.remember_browser(bo.client_token, "his laptop")
    for address in (HERE, *"123456789"):
        guesses = (services.accounts.log_in("Ann", "a guess", address) for _ in range(10))
        await asyncio.gather(*guesses, return_exceptions=True)

    with pytest.raises(TooFast):
        await services.accounts.log_in("Ann", PASSWORD, "elsewhere", "his laptop")
    assert await services.accounts.log_in("Ann", PASSWORD, HERE, "her laptop")
    await services.profiles.change_email(ann.client_token, "a@example.org", PASSWORD, HERE)
    for number, refusal in enumerate([BadForm] * 10 + [TooFast]):
        with pytest.raises(refusal):
            await services.accounts.log_in("Ann", "a guess", f"at {number}", "her laptop")
    token = await services.moderation.reset_token("Ann")
    assert await services.accounts.reset_password(token, "a new one", HERE)
    assert await services.accounts.log_in("Ann", "a new one", HERE, "a new browser")


async def test_one_browsers_guesses_shut_out_no_other_and_new_cookies_get_no_more(
    services, sign_up
):
    await sign_up("Ann")
    guesses = (services.accounts.log_in("Ann", "a guess", HERE, "pupil") for _ in range(11))
    answers = await asyncio.gather(*guesses, return_exceptions=True)
    assert sum(isinstance(answer, TooFast) for answer in answers) == 1

    assert await services.accounts.log_in("Ann", PASSWORD, HERE, "the next desk")

    for cookie, refusal in enumerate([BadForm] * 9 + [TooFast]):
        with pytest.raises(refusal):
            await services.accounts.log_in("Ann", "a guess", HERE, f"cookie {cookie}")


async def test_an_account_knows_its_last_twenty_browsers(services, sign_up, clock):
    ann = await sign_up("Ann")
    for browser in ("first", "second", *map(str, range(18)), "first", "last"):
        clock.advance(seconds=1)
        await services.accounts.remember_browser(ann.client_token, browser)
    guesses = (services.accounts.log_in("Ann", "a guess", HERE, f"new {n}") for n in range(10))
    await asyncio.gather(*guesses, return_exceptions=True)

    for browser in ("first", "0", "last"):
        assert await services.accounts.log_in("Ann", PASSWORD, HERE, browser)
    with pytest.raises(TooFast):
        await services.accounts.log_in("Ann", PASSWORD, HERE, "second")


class HeldHashes:
    """Holds up the password checks until `go` is set, and records their order."""

    def __init__(self, monkeypatch):
        self.checked, self.go, check = [], asyncio.Event(), accounts.is_password

        async def held(typed, password_hash):
            self.checked.append(typed)
            await self.go.wait()
            return await check(typed, password_hash)

        monkeypatch.setattr(accounts, "is_password", held)


def guess(services, times):
    guesses = (services.accounts.log_in(f"name {n}", "a guess", HERE) for n in range(times))
    return asyncio.gather(*guesses, return_exceptions=True)


@pytest.mark.slow
async def test_a_log_in_waits_for_one_hash_of_a_flood_that_has_filled_the_queue(
    services, sign_up, wait, monkeypatch
):
    await sign_up("Ann")
    hashes = HeldHashes(monkeypatch)
    flood = guess(services, 1 + accounts.MOST_HASHES_QUEUED + 9)
    await wait(0)
    ann = asyncio.create_task(services.accounts.log_in("Ann", PASSWORD, "elsewhere"))
    await wait(0)

    hashes.go.set()

    assert await who(services, await ann) == "Ann"
    assert hashes.checked.index(PASSWORD) == 1
    refused = [str(answer) for answer in await flood if not isinstance(answer, BadForm)]
    assert refused == ["Too many log-ins are waiting. Try again in 10 s."] * 10


@pytest.mark.slow
async def test_a_full_queue_spends_no_guess_and_no_registration(
    game_settings, database, clock, process_pool, wait, monkeypatch
):
    strict = replace(game_settings, wrong_passwords=1, registrations_per_hour=1)
    services = Services(strict, database, clock, Random(1), process_pool)
    await services.accounts.register("Ann", "ann@example.org", PASSWORD, "elsewhere")
    hashes = HeldHashes(monkeypatch)
    flood = guess(services, 1 + accounts.MOST_HASHES_QUEUED)
    await wait(0)
    with pytest.raises(QueueFull):
        await services.accounts.log_in("Ann", PASSWORD, HERE)
    with pytest.raises(QueueFull):
        await services.accounts.register("Bo", "bo@example.org", PASSWORD, HERE)

    hashes.go.set()
    await flood

    assert await services.accounts.log_in("Ann", PASSWORD, HERE)
    assert await services.accounts.register("Bo", "bo@example.org", PASSWORD, HERE)


@pytest.mark.slow
async def test_a_class_at_one_address_registers_and_logs_in_together(services):
    names = [f"Pupil {n}" for n in range(30)]
    await asyncio.gather(
        *(
            services.accounts.register(name, f"{name[6:]}@example.org", PASSWORD, HERE)
            for name in names
        )
    )

    keys = await asyncio.gather(*(services.accounts.log_in(name, PASSWORD, HERE) for name in names))

    assert [await who(services, key) for key in keys] == names


async def test_a_session_lasts_ninety_days_and_the_account_outlives_the_sweeper(
    services, sign_up, clock
):
    ann = await sign_up("Ann")
    clock.advance(days=89)
    assert await services.sessions.account(ann.client_token)

    clock.advance(days=2)
    await services.housekeeping.sweep()

    assert await services.sessions.account(ann.client_token) is None
    assert await services.accounts.log_in("Ann", PASSWORD, HERE)


async def test_a_new_password_ends_every_other_session(services, sign_up):
    ann = await sign_up("Ann")
    phone = await services.accounts.log_in("Ann", PASSWORD, HERE)

    key = await services.profiles.change_password(ann.client_token, "a new one", PASSWORD, HERE)

    assert (await who(services, key), await who(services, phone)) == ("Ann", None)
    with pytest.raises(SignedOut):
        await services.profiles.change_username(ann.client_token, "Anne")
    with pytest.raises(BadForm):
        await services.accounts.log_in("Ann", PASSWORD, HERE)


@pytest.mark.parametrize(
    ("change", "details"),
    [("change_email", ["new@example.org"]), ("change_password", ["a new one"]), ("delete", [])],
)
async def test_grave_changes_ask_for_the_current_password(services, sign_up, change, details):
    ann = await sign_up("Ann")

    with pytest.raises(BadForm, match="not your current password"):
        await getattr(services.profiles, change)(ann.client_token, *details, "a guess", HERE)

    assert await services.accounts.log_in("Ann@example.org", PASSWORD, HERE)


async def test_a_name_can_change_its_case_but_not_become_anothers(services, sign_up):
    ann, _ = await sign_up("Ann"), await sign_up("Bo")

    await services.profiles.change_username(ann.client_token, "ANN")

    with pytest.raises(BadForm, match="taken"):
        await services.profiles.change_username(ann.client_token, "bo")
    with pytest.raises(BadForm, match="already has"):
        await services.profiles.change_email(ann.client_token, "BO@example.org", PASSWORD, HERE)
    assert (await services.sessions.account(ann.client_token)).username == "ANN"
