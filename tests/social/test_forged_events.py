"""The handlers between two accounts, each tried with real ids, signed in and signed out."""

import secrets

import pytest

from battleship_app.online.invites.challenge_panel import ChallengeState
from battleship_app.social.social_state import SocialState
from tests.drivers.accounts import id_of, make_friends, register
from tests.drivers.forgery import expect_no_refusal, expect_refusal, spoilt
from tests.drivers.wire import Wire

HELLO = {"message": "Hello"}
NO_FRIEND, NO_REQUEST = "not on your list of friends", "no such request"

# For each handler: the id that it obeys, another real one that it refuses, and with what words.
CASES = {
    "add_friend": ("stranger", "blocked", "cannot send"),
    "remove_friend": ("friend", "stranger", NO_FRIEND),
    "block": ("stranger", "me", "That is you"),
    "block_and_report": ("stranger", "me", "That is you"),
    "unblock": ("blocked", "stranger", "have not blocked"),
    "challenge": ("friend", "stranger", NO_FRIEND),
    "open_chat": ("friend", "stranger", NO_FRIEND),
    "mark_read": ("friend", "stranger", NO_FRIEND),
    "send_direct_message": ("friend", "stranger", NO_FRIEND),
    "accept_friend": ("request_received", "request_sent", NO_REQUEST),
    "decline_request": ("request_received", "request_of_others", NO_REQUEST),
    "withdraw_request": ("request_sent", "request_received", NO_REQUEST),
    "accept_challenge": ("challenge_received", "request_received", "not a challenge"),
}


def call(name, target):
    """The handler, and its arguments."""
    if name == "send_direct_message":
        return SocialState.send_direct_message, {"account_id": target, "form": HELLO}
    if name == "block_and_report":
        form = {"place": "player", "key": target}
        return SocialState.block_and_report, {"account_id": target, "form": form}
    if name == "accept_challenge":
        return ChallengeState.accept_challenge, {"request_id": target, "placement": ""}
    if name == "challenge":
        return ChallengeState.challenge, {"account_id": target}
    is_request = CASES[name][0].startswith(("request", "challenge"))
    return getattr(SocialState, name), {"request_id" if is_request else "account_id": target}


@pytest.fixture
def people(server):
    """An account with one of every relation, and all their ids."""
    me, others = register(server), ("friend", "stranger", "blocked", "asker", "asked")
    accounts = {"me": me} | {name: register(server) for name in others}
    ids = {name: id_of(server, account) for name, account in accounts.items()}
    make_friends(server, me, accounts["friend"])
    server.sql("INSERT INTO block VALUES (?, ?)", ids["me"], ids["blocked"])
    for name, sender, recipient, kind in (
        ("request_received", "asker", "me", None),
        ("request_sent", "me", "asked", None),
        ("request_of_others", "asker", "stranger", None),
        ("challenge_received", "friend", "me", "connect-four"),
    ):
        ids[name] = secrets.token_hex(12)
        server.sql(
            "INSERT INTO request (id, sender_id, recipient_id, kind, options, status, by_hand,"
            " sent_at, expires_at) VALUES (?, ?, ?, ?, '{}', 'open', 0,"
            " datetime('now'), datetime('now', '+1 day'))",
            *(ids[name], ids[sender], ids[recipient], kind),
        )
    return me, ids


def saved(server):
    tables = "friend", "block", "request", "letter", "playing", "report"
    return [server.sql(f"SELECT * FROM {table}") for table in tables]


@pytest.mark.parametrize("name", CASES)
async def test_only_the_right_person_with_the_right_arguments_is_obeyed(server, people, name):
    (me, ids), (right, wrong, words) = people, CASES[name]
    handler, sound = call(name, ids[right])
    guest = await Wire(server.port).open()
    wire = await Wire(server.port, session_key=me.session_key).open()
    await guest.until(lambda: guest.vars["games_due"] >= 0)
    await wire.until(lambda: wire.vars["me"]["id"] and wire.vars["games_due"] >= 0)
    before = saved(server)

    assert "not logged in" in await expect_refusal(guest, guest.send(handler, **sound))
    assert words in await expect_refusal(wire, wire.send(handler, **call(name, ids[wrong])[1]))
    for arguments in spoilt(handler, sound):
        await expect_refusal(wire, wire.send(handler, **arguments))
    assert saved(server) == before

    await expect_no_refusal(wire, wire.send(handler, **sound))
    assert (saved(server) != before) == (name not in ("open_chat", "mark_read"))
    await guest.close()
    await wire.close()
