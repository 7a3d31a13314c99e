import asyncio

import pytest

from battleship_app.services.accounts.credentials import BadForm
from battleship_app.services.accounts.profiles import SignedOut
from battleship_app.services.runtime.rate_limit import TooFast
from battleship_app.services.tokens import token_hash
from tests.drivers.accounts import PASSWORD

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
