"""Telling local addresses from remote ones."""

import ipaddress


def is_loopback(host: str) -> bool:
    """Returns whether a name or an address stands for this machine alone."""
    address = parse_ip(host)
    return address.is_loopback if address else host.lower() == "localhost"


def parse_ip(host: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    """Returns the IP address that a host is, or `None` for a name."""
    try:
        return ipaddress.ip_address(host)
    except ValueError:
        return None
