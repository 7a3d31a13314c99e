"""The addresses at which the server can be reached."""

import errno
import socket
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from ipaddress import ip_address
from pathlib import Path

import psutil

from battleship_app.errors import CannotStart

EVERY_ADDRESS = ("0.0.0.0", "::")
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "vEthernet", "bridge")
_VPNS = ("tun", "tap", "utun", "wg", "ppp", "ipsec", "tailscale", "zt", "nordlynx", "wireguard")
_BEYOND_THE_NETWORK = ("198.51.100.1", 9)  # reserved for documentation, so nobody's
_CONTAINER_SIGNS = (Path("/.dockerenv"), Path("/run/.containerenv"))


def free_address(host: str, port: int) -> str:
    """The host's IP address, if the port is free there. Granian would share a busy one."""
    with _explained(host, port), socket.create_server((host, port), family=_family(host)) as probe:
        return probe.getsockname()[0]


def reserve_port(host: str, port: int) -> socket.socket:
    """Keeps other Battleship servers off the port until the socket is closed. Raises CannotStart.

    The TCP port looks free until a worker listens on it, and whenever the only one is replaced.
    So the UDP port of the same number serves as a lock. Nothing is read from it or sent.
    """
    with _explained(host, port):
        lock = socket.socket(_family(host), socket.SOCK_DGRAM)
        try:
            if lock.family == socket.AF_INET6:
                lock.setsockopt(socket.IPPROTO_IPV6, socket.IPV6_V6ONLY, 1)
            lock.bind((host, port))
        except OSError:
            lock.close()
            raise
    return lock


def network_address() -> str | None:
    """This machine's address on the local network. None in a container, whose own is private."""
    if any(sign.exists() for sign in _CONTAINER_SIGNS):
        return None
    up = {name for name, status in psutil.net_if_stats().items() if status.isup}
    interfaces = {
        each.address: name
        for name, of_interface in psutil.net_if_addrs().items()
        for each in of_interface
        if each.family == socket.AF_INET and name in up and not _is_vpn(name)
        if not (ip_address(each.address).is_loopback or ip_address(each.address).is_link_local)
    }
    if (routed := _default_route_address()) in interfaces:
        return routed
    # A VPN has taken the default route, or this network has no way out.
    return next((own for own, name in interfaces.items() if not name.startswith(_VIRTUAL)), None)


def _is_vpn(interface: str) -> bool:
    return interface.lower().startswith(_VPNS) or "vpn" in interface.lower()


def _default_route_address() -> str | None:
    """Connecting a UDP socket only looks up the route. Nothing is sent."""
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.connect(_BEYOND_THE_NETWORK)
        return probe.getsockname()[0]
    return None


def _family(host: str) -> socket.AddressFamily:
    return socket.AF_INET6 if ":" in host else socket.AF_INET


@contextmanager
def _explained(host: str, port: int) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise CannotStart(f"Port {port} is in use: choose another with --port.") from error
        raise CannotStart(f"Cannot listen on {host}, port {port}: {error.strerror}.") from error
