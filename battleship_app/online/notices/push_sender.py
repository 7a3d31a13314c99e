"""Encrypts a message for a browser, and posts it to that browser's push service."""

import asyncio
import logging
import re
from collections.abc import Callable
from datetime import datetime, timedelta
from email.utils import parsedate_to_datetime
from enum import Enum, auto
from functools import cached_property
from typing import NamedTuple
from urllib.parse import urlsplit

import httpx
from pydantic import AnyHttpUrl
from webpush import WebPush
from webpush.types import WebPushKeys, WebPushMessage, WebPushSubscription

from battleship_app.core.runtime import Runtime, Service
from battleship_app.errors import Refusal
from battleship_app.online.notices import subscription_queries
from battleship_app.online.notices.subscription_queries import Subscription

LONGEST_ADDRESS = 2_048
DEADLINE_SECONDS = 10
MOST_AT_ONCE = 16
KEPT_FOR_DELIVERY = timedelta(days=7)
USUAL_PAUSE = timedelta(minutes=1)
LONGEST_PAUSE = timedelta(days=1)

log = logging.getLogger(__name__)


class PushServices(NamedTuple):
    addresses: re.Pattern[str]
    """A browser could send any address, so only one that matches this in full is used."""
    new_client: Callable[[], httpx.AsyncClient]


# The push services of Chrome and Chromium, Firefox, Safari and Edge.
BROWSERS_OWN = PushServices(
    re.compile(
        r"https://(?:fcm\.googleapis\.com|jmt17\.google\.com"
        r"|[a-z0-9-]+\.(?:push\.services\.mozilla\.com|push\.apple\.com|notify\.windows\.com))"
        r"/[!-~]+"
    ),
    httpx.AsyncClient,
)


class Delivery(Enum):
    SENT = auto()
    FAILED = auto()
    GONE = auto()
    """The subscription has ended for good."""
    PAUSED = auto()
    """The push service wants nothing until `pause_left` is over."""


class PushSender(Service):
    push_services = BROWSERS_OWN
    """A test passes in its own."""

    def __init__(self, runtime: Runtime) -> None:
        super().__init__(runtime)
        self._web_push: WebPush | None = None
        self._paused_until: dict[str, datetime] = {}
        self._sending = asyncio.Semaphore(MOST_AT_ONCE)

    async def public_key(self) -> str:
        """For a browser's `pushManager.subscribe`."""
        vapid = (await self._signer()).vapid
        return vapid.get_application_server_key(vapid.public_key)

    async def check(self, subscription: Subscription) -> None:
        """Raises a Refusal unless a message could be sent to it."""
        if not self._is_allowed(subscription.endpoint):
            raise Refusal("This browser’s push service is not one that this site sends to.")
        try:
            await self._encrypted(subscription, b"")
        except ValueError as error:
            raise Refusal("This browser’s keys for notifications are not valid.") from error

    def pause_left(self, subscription: Subscription) -> float:
        now = self._clock.now()
        return max(0, (self._paused_until.get(_host(subscription), now) - now).total_seconds())

    async def send(self, subscription: Subscription, body: bytes, topic: str) -> Delivery:
        """A later message with the same `topic` replaces one that has yet to be delivered."""
        if not self._is_allowed(subscription.endpoint):
            return Delivery.GONE
        async with self._sending:
            if self.pause_left(subscription):
                return Delivery.PAUSED
            message = await self._encrypted(subscription, body)
            try:
                response = await self._post(subscription.endpoint, message, topic)
            except (httpx.HTTPError, httpx.InvalidURL, TimeoutError) as error:
                # The address lets anyone who has our key notify that browser, so it is not logged.
                log.warning("A push to %s failed: %s", _host(subscription), type(error).__name__)
                return Delivery.FAILED
        return self._outcome(subscription, response)

    async def close(self) -> None:
        if "_client" in vars(self):
            await self._client.aclose()

    @cached_property
    def _client(self) -> httpx.AsyncClient:
        return self.push_services.new_client()

    def _is_allowed(self, address: str) -> bool:
        return len(address) <= LONGEST_ADDRESS and bool(
            self.push_services.addresses.fullmatch(address)
        )

    async def _signer(self) -> WebPush:
        if self._web_push is None:
            keys = await self._database.write(subscription_queries.keys)
            self._web_push = WebPush(
                keys.private_key.encode(),
                keys.public_key.encode(),
                ttl=int(KEPT_FOR_DELIVERY.total_seconds()),
            )
        return self._web_push

    async def _encrypted(self, subscription: Subscription, body: bytes) -> WebPushMessage:
        keys = WebPushKeys(auth=subscription.auth, p256dh=subscription.p256dh)
        to = WebPushSubscription(endpoint=AnyHttpUrl(subscription.endpoint), keys=keys)
        # Apple refuses a subject at localhost.
        return (await self._signer()).get(body, to, f"battleship@{subscription.site_host}")

    async def _post(self, address: str, message: WebPushMessage, topic: str) -> httpx.Response:
        """The answer's body is never read."""
        headers = {name: str(value) for name, value in message.headers.items()} | {"topic": topic}
        request = self._client.stream(
            "POST",
            address,
            content=message.encrypted,
            headers=headers,
            follow_redirects=False,
            timeout=None,  # httpx would time each step, and not the whole
        )
        async with asyncio.timeout(DEADLINE_SECONDS), request as response:
            return response

    def _outcome(self, subscription: Subscription, response: httpx.Response) -> Delivery:
        if response.is_success:
            return Delivery.SENT
        if response.status_code in (httpx.codes.NOT_FOUND, httpx.codes.GONE):
            return Delivery.GONE
        log.warning("A push to %s got the status %d", _host(subscription), response.status_code)
        if response.status_code != httpx.codes.TOO_MANY_REQUESTS:
            return Delivery.FAILED
        now = self._clock.now()
        pause = _pause(response.headers.get("retry-after", ""), now)
        self._paused_until[_host(subscription)] = now + pause
        return Delivery.PAUSED


def _host(subscription: Subscription) -> str:
    return urlsplit(subscription.endpoint).netloc


def _pause(retry_after: str, now: datetime) -> timedelta:
    """The header holds seconds or a date."""
    try:
        if retry_after.isdecimal():
            asked = timedelta(seconds=int(retry_after))
        else:
            asked = parsedate_to_datetime(retry_after) - now
    except (ValueError, TypeError, OverflowError):
        asked = USUAL_PAUSE
    return min(max(asked, timedelta(seconds=1)), LONGEST_PAUSE)
