"""Finds a client's IP address. Forwarding headers count only from a trusted proxy."""

from collections.abc import Sequence
from ipaddress import IPv6Address, IPv6Network, ip_address, ip_network

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Receive, Scope, Send

from battleship_app.core.platforms import Platform


def behind_proxies(app: ASGIApp, trusted: Sequence[str], platform: Platform | None) -> ASGIApp:
    """Takes the client's address and scheme from a proxy's headers.

    On a platform, every request comes through its proxy, whose own address is not published.
    """
    client_header = platform.client_header if platform else None
    # With such a header, ignore 0.0.0.0/0: trusting everyone would let a client forge its address.
    networks = [each for each in map(ip_network, trusted) if each.prefixlen or not client_header]

    def is_trusted(host: str) -> bool:
        try:
            address = ip_address(host)
        except ValueError:
            return False
        address = getattr(address, "ipv4_mapped", None) or address
        return any(address in network for network in networks)

    async def forwarded(scope: Scope, receive: Receive, send: Send) -> None:
        client = scope["client"][0] if scope.get("client") else ""
        if scope["type"] != "lifespan" and (client_header or is_trusted(client)):
            headers = Headers(scope=scope)
            earlier = _entries(headers, "x-forwarded-for")
            if client_header and (seen := _entries(headers, client_header)):
                client = seen[-1]
                earlier = _before_last(client, earlier)
            # Each proxy appends its own client. Entries before the first stranger may be forged.
            while earlier and is_trusted(client):
                client = earlier.pop()
            scope["client"] = (client, 0)
            schemes = _entries(headers, "x-forwarded-proto")
            if schemes and schemes[0] in ("https", "wss"):
                scope["scheme"] = "wss" if scope["type"] == "websocket" else "https"
        await app(scope, receive, send)

    return forwarded


def address_of(scope: Scope) -> str:
    """The address that rate limits count by. For IPv6 it is the /64, which one household has."""
    host = scope["client"][0] if scope.get("client") else ""
    try:
        address = ip_address(host)
    except ValueError:
        return host[:64]
    if isinstance(address, IPv6Address):
        return str(address.ipv4_mapped or IPv6Network((int(address), 64), strict=False))
    return host


def _entries(headers: Headers, name: str) -> list[str]:
    return ",".join(headers.getlist(name)).replace(",", " ").split()


def _before_last(entry: str, entries: list[str]) -> list[str]:
    places = [place for place, each in enumerate(entries) if each == entry]
    return entries[: max(places, default=0)]
