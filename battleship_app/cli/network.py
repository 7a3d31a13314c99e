"""The addresses at which the server can be reached."""

import errno
import socket
from ipaddress import ip_address
from pathlib import Path

import psutil

from battleship_app.settings import CannotStart

EVERY_ADDRESS = ("0.0.0.0", "::")
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "vEthernet", "bridge")
_CONTAINER_SIGNS = (Path("/.dockerenv"), Path("/run/.containerenv"))


def free_address(host: str, port: int) -> str:
    """The host's IP address, if the port is free there. Granian would share a busy one."""
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        with socket.create_server((host, port), family=family) as probe:
            return probe.getsockname()[0]
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise CannotStart(f"Port {port} is in use: choose another with --port.") from error
        raise CannotStart(f"Cannot listen on {host}, port {port}: {error.strerror}.") from error


def network_address() -> str | None:
    """This machine's address on the local network. None in a container, whose own is private."""
    if any(sign.exists() for sign in _CONTAINER_SIGNS):
        return None
    up = {name for name, status in psutil.net_if_stats().items() if status.isup}
    addresses = (
        ip_address(each.address)
        for name, of_interface in psutil.net_if_addrs().items()
        for each in of_interface
        if each.family == socket.AF_INET and name in up and not name.startswith(_VIRTUAL)
    )
    return next((str(a) for a in addresses if not (a.is_loopback or a.is_link_local)), None)
