"""Where the phones find us. Read from this machine's interfaces: nothing is sent to find out."""

import errno
import re
import socket
from ipaddress import IPv4Address

import ifaddr

from ..errors import BadInput, Trouble

EASY_PORTS = range(8000, 8020)
ADDRESS = re.compile(r"(?P<host>[a-z0-9-]{1,63}(?:\.[a-z0-9-]{1,63})*)(?::(?P<port>[0-9]{1,5}))?")
VIRTUAL = re.compile(
    r"^(br-|bridge|cni|lx[cd]|podman|ppp|tap|u?tun|veth|virbr|wg|zt)"
    r"|docker|hyper-v|tailscale|vbox|virtual|vmnet|vpn|wireguard",
    re.IGNORECASE,
)


def lan_address() -> str:
    """The address that a phone on the same Wi-Fi is likeliest to reach."""
    found = [
        (bool(VIRTUAL.search(adapter.nice_name)), IPv4Address(ip.ip))
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if ip.is_IPv4
    ]
    ranked = [
        (virtual, not ip.is_private, not str(ip).startswith("192.168."), str(ip))
        for virtual, ip in found
        if not (ip.is_loopback or ip.is_link_local or ip.is_unspecified)
    ]
    if not ranked:
        raise Trouble(
            "This computer is on no network, so phones cannot reach it. "
            "Join the phones' Wi-Fi, or give its address with --phones-address."
        )
    return min(ranked)[-1]


def listen(address: str | None, former_port: int | None = None) -> tuple[str, socket.socket]:
    """The host name to give the players, and a socket listening there."""
    match = ADDRESS.fullmatch(lan_address() if address is None else address.strip().lower())
    if not match or int(match["port"] or 0) > 65535:
        raise BadInput(f"{address!r} is no address for phones. Give HOST or HOST:PORT, as 192.168.1.20:8000.")
    host = match["host"]
    name = lan_address() if host == "0.0.0.0" else host
    ports = [int(match["port"])] if match["port"] else [*EASY_PORTS, 0]
    if 0 in ports and former_port and 0 < former_port <= 65535:  # a phone keeps its token for one port only
        ports.insert(0, former_port)
    for port in ports:
        try:
            return name, socket.create_server((host, port))
        except OSError as error:
            if error.errno not in (errno.EADDRINUSE, errno.EACCES):
                raise (BadInput if address else Trouble)(
                    f"Phones cannot be served at {host}, which is not this computer's address. "
                    "Give one of its own with --phones-address."
                ) from error
    raise Trouble(f"Port {port} is in use or not allowed. Choose another with --phones-address {host}:PORT.")
