"""The deadlines on a request's body."""

import asyncio

import pytest
from starlette.requests import Request

from battleship_app.accounts import forms
from battleship_app.accounts.forms import TooSlow, body_of


def request_with(next_chunk):
    async def receive():
        return {"type": "http.request", "body": await next_chunk(), "more_body": True}

    return Request({"type": "http", "headers": []}, receive)


async def test_a_body_that_falls_silent_is_given_up(monkeypatch):
    monkeypatch.setattr(forms, "LONGEST_SILENCE_SECONDS", 0.01)

    with pytest.raises(TooSlow, match="took too long"):
        await body_of(request_with(asyncio.Event().wait), 100, "Too large.", seconds=3600)


async def test_a_body_that_trickles_is_given_up_at_its_deadline():
    trickling = request_with(lambda: asyncio.sleep(0, b"a"))

    with pytest.raises(TooSlow, match="took too long"):
        await body_of(trickling, 2**20, "Too large.", seconds=0.01)
