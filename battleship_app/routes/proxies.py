"""Finds a client's IP address. Forwarding headers count only from a trusted proxy."""

from collections.abc import Sequence
from ipaddress import IPv6Address, IPv6Network, ip_address

from granian.utils.proxies import wrap_asgi_with_proxy_headers
from starlette.types import ASGIApp, Scope


def behind_proxies(app: ASGIApp, trusted: Sequence[str]) -> ASGIApp:
    """Takes the address and the scheme from X-Forwarded-For and X-Forwarded-Proto."""
    return wrap_asgi_with_proxy_headers(app, list(trusted))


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
