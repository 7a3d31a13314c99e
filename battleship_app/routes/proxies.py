"""Where a request comes from. Only a proxy that the settings name may say so for another."""

from collections.abc import Sequence
from ipaddress import IPv6Address, IPv6Network, ip_address

from granian.utils.proxies import wrap_asgi_with_proxy_headers
from starlette.types import ASGIApp, Scope


def behind_proxies(app: ASGIApp, trusted: Sequence[str]) -> ASGIApp:
    """Takes the address and the scheme from X-Forwarded-For and X-Forwarded-Proto."""
    return wrap_asgi_with_proxy_headers(app, list(trusted))


def address_of(scope: Scope) -> str:
    """What limits are counted by. One IPv6 household has a whole /64 to choose from."""
    host = scope["client"][0] if scope.get("client") else ""
    try:
        address = ip_address(host)
    except ValueError:
        return host[:64]
    if isinstance(address, IPv6Address):
        return str(address.ipv4_mapped or IPv6Network((int(address), 64), strict=False))
    return host
