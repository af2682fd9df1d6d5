"""Who is connected and who is playing, and whether there is room for another."""

import asyncio
import os
import pickle
import socket
import time
from collections import Counter
from ipaddress import ip_address, ip_network
from typing import Protocol

from tui2048.server.shared import Shared
from tui2048.server.visit import Visit

_WATCH_SECONDS, _ACTIVE_SECONDS = 0.25, 10
_ANIMATED_PER_CORE = 10
"""How many players, among those who have just pressed a key, a core can animate moves for."""
_TOPS_AT_ONCE = 64


class Visitor(Protocol):
    """A visit that is under way."""

    visit: Visit

    @property
    def last_key(self) -> float: ...

    def end(self, why: str) -> None: ...


def origin_of(address: str) -> str:
    """What counts as one address. With IPv6, one household has a whole /64."""
    ip = ip_address(address)
    ip = getattr(ip, "ipv4_mapped", None) or ip
    if ip.is_loopback:
        return "loopback"
    return str(ip_network((int(ip), 64), strict=False) if ip.version == 6 else ip)


class Roster:
    def __init__(self, shared: Shared, orders: socket.socket) -> None:
        self.shared, self.limits, self.orders = shared, shared.limits, orders
        self.connections = Counter[str]()
        """By origin."""
        self.present: set[Visitor] = set()
        self.closing = False
        affinity = getattr(os, "sched_getaffinity", None)
        self._cores = len(affinity(0)) if affinity else os.cpu_count() or 1

    def most_from(self, origin: str) -> int:
        return self.limits.from_loopback if origin == "loopback" else self.limits.per_address

    def refusal(self, visit: Visit) -> str:
        """Why the visit cannot begin, or nothing if it can."""
        alike = [
            each.visit for each in self.present if bool(each.visit.command) == bool(visit.command)
        ]
        origin = origin_of(visit.address)
        if self.closing:
            return "The server is stopping. Please try again later."
        if sum(origin_of(other.address) == origin for other in alike) >= self.most_from(origin):
            return "Too many sessions are open from your address. Please close one first."
        if visit.command and len(alike) >= _TOPS_AT_ONCE:
            return "The server is busy. Please try again."
        if not visit.command and len(alike) >= self.limits.players:
            return f"The server is full, with {len(alike)} playing. Please try again later."
        return ""

    def start(self, visit: Visit, stream: int) -> socket.socket:
        """Have the visit's process forked. Return its control socket, or raise `OSError`."""
        ours, theirs = socket.socketpair()
        with theirs:
            ours.send(pickle.dumps(visit))
            socket.send_fds(self.orders, [b"!"], [theirs.fileno(), stream])
        return ours

    async def keep_watch(self) -> None:
        while True:
            await asyncio.sleep(_WATCH_SECONDS)
            waits = {each: time.monotonic() - each.last_key for each in self.present}
            active = sum(wait < _ACTIVE_SECONDS for wait in waits.values())
            self.shared.crowded = active > _ANIMATED_PER_CORE * self._cores
            for each, wait in waits.items():
                if wait > self.limits.idle_seconds:
                    each.end("You have been idle for a long time, so the server has hung up.")
