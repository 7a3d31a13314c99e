"""The address for friends, on machines with several."""

import socket
from types import SimpleNamespace

import pytest

from battleship_app.cli import network

LAPTOP = {
    "lo": "127.0.0.1",
    "docker0": "172.17.0.1",
    "tailscale0": "100.64.0.7",
    "Work VPN": "10.8.0.2",
    "eth1": "192.168.56.1",
    "wlan0": "192.168.1.20",
    "bridge0": "192.168.2.20",
}


@pytest.mark.parametrize(
    ("routed", "offered"),
    [("wlan0", "wlan0"), ("bridge0", "bridge0"), ("Work VPN", "eth1"), (None, "eth1")],
)
def test_it_is_the_default_routes_and_never_a_vpns(monkeypatch, routed, offered):
    interfaces = {
        name: [SimpleNamespace(family=socket.AF_INET, address=address)]
        for name, address in LAPTOP.items()
    }
    up = dict.fromkeys(LAPTOP, SimpleNamespace(isup=True))
    monkeypatch.setattr("psutil.net_if_addrs", lambda: interfaces)
    monkeypatch.setattr("psutil.net_if_stats", lambda: up)
    monkeypatch.setattr(network, "_CONTAINER_SIGNS", ())
    monkeypatch.setattr(network, "_default_route_address", lambda: LAPTOP.get(routed))

    assert network.network_address() == LAPTOP[offered]


def test_the_system_says_which_address_a_route_has(monkeypatch):
    monkeypatch.setattr(network, "_BEYOND_THE_NETWORK", ("127.0.0.1", 9))

    assert network._default_route_address() == "127.0.0.1"
