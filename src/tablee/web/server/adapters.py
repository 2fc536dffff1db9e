"""This machine's addresses, and which of them phones can most likely reach. Nothing here opens a socket."""

import ipaddress
import re
import subprocess
import sys
from pathlib import Path

import ifaddr

from tablee.web.sharing.minder import NO_CONSOLE

_VIRTUAL = re.compile(r"^(docker|br-|bridge|veth|virbr|vmnet|vmware|virtualbox|vbox|hyper-v)", re.IGNORECASE)
_VPN = re.compile(
    r"^(u?tun|tap|wg|ppp|ipsec|zt|feth)|vpn|tunnel|wintun|wireguard|tailscale|zerotier|anyconnect|nordlynx",
    re.IGNORECASE,
)

# Each finds the lines of a system's routing table that lead through a gateway to everywhere.
_LINUX_ROUTE = re.compile(r"^(?P<way>\S+)\s+0{8}\s+\w{8}\s+\w+\s+\d+\s+\d+\s+(?P<metric>\d+)\s+0{8}\s", re.MULTILINE)
_WINDOWS_ROUTE = re.compile(r"^\s*0\.0\.0\.0\s+0\.0\.0\.0\s+[\d.]+\s+(?P<way>[\d.]+)\s+(?P<metric>\d+)", re.MULTILINE)
_MAC_ROUTE = re.compile(r"^default\s+[\d.]+\s+\S+\s+(?P<way>\S+)(?P<metric>)", re.MULTILINE)


def _routing_table(system: str) -> str:
    if system == "linux":
        return Path("/proc/net/route").read_text("ascii", "replace")
    command = ["route", "print", "-4"] if system == "win32" else ["netstat", "-rn", "-f", "inet"]
    listing = subprocess.run(command, capture_output=True, timeout=2, check=False, creationflags=NO_CONSOLE)
    return listing.stdout.decode("ascii", "replace")


def default_routes(system: str = sys.platform) -> list[str]:
    """The adapters that lead to the internet, the preferred first: by name, or on Windows by address."""
    try:
        table = _routing_table(system)
    except (OSError, subprocess.TimeoutExpired):
        return []
    routes = {"linux": _LINUX_ROUTE, "win32": _WINDOWS_ROUTE}.get(system, _MAC_ROUTE).finditer(table)
    return [route["way"] for route in sorted(routes, key=lambda route: int(route["metric"] or 0))]


def lan_addresses() -> list[str]:
    """The IPv4 addresses: first that of the default route, unless it is a VPN's, then the likeliest at home."""
    routes, found = default_routes(), []
    for adapter in ifaddr.get_adapters():
        vpn, virtual = bool(_VPN.search(adapter.nice_name)), bool(_VIRTUAL.search(adapter.nice_name))
        for address in (ipaddress.IPv4Address(ip.ip) for ip in adapter.ips if ip.is_IPv4):
            if address.is_loopback or address.is_link_local:
                continue
            text = str(address)
            route = next((rank for rank, way in enumerate(routes) if way in (adapter.name, text)), len(routes))
            found.append((vpn, route, virtual, not text.startswith("192.168."), not address.is_private, text))
    return [address for *_, address in sorted(found)]
