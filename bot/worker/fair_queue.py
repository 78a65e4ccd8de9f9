"""A bounded queue in which servers take turns, and so do the members of each server."""

from collections import deque
from collections.abc import Hashable, Iterator
from typing import Generic, TypeVar

from bot.config import QueueSettings

Item = TypeVar("Item")


class FairQueue(Generic[Item]):
    def __init__(self, limits: QueueSettings) -> None:
        self.limits = limits
        self._servers: dict[Hashable, dict[Hashable, deque[Item]]] = {}  # both levels in the order of their turns

    def __len__(self) -> int:
        return sum(map(self._load, self._servers))

    def __iter__(self) -> Iterator[Item]:
        return (item for members in self._servers.values() for items in members.values() for item in items)

    def add(self, server: Hashable, member: Hashable, item: Item) -> Item | None:
        """Returns what had to be turned away, if anything: the item, or the newest of whoever holds the most."""
        members = self._servers.get(server, {})
        held = len(members.get(member, ()))
        displaced = None
        if held >= self.limits.per_member:
            return item
        if self._load(server) >= self.limits.per_server:
            if max(map(len, members.values())) <= held + 1:
                return item
            displaced = self._displace(server)
        elif len(self) >= self.limits.size:
            heaviest = max(self._servers, key=self._load)
            if self._load(heaviest) <= self._load(server) + 1:
                return item
            displaced = self._displace(heaviest)
        self._servers.setdefault(server, {}).setdefault(member, deque()).append(item)
        return displaced

    def pop(self) -> Item:
        server = next(iter(self._servers))
        members = self._servers.pop(server)
        member = next(iter(members))
        items = members.pop(member)
        item = items.popleft()
        if items:
            members[member] = items
        if members:
            self._servers[server] = members
        return item

    def discard(self, server: Hashable, member: Hashable, item: Item) -> None:
        members = self._servers.get(server, {})
        if item in members.get(member, ()):
            members[member].remove(item)
            if not members[member]:
                del members[member]
            if not members:
                del self._servers[server]

    def in_order(self) -> list[Item]:
        """The items as they would be served if nothing else arrived."""
        rehearsal: FairQueue[Item] = FairQueue(self.limits)
        rehearsal._servers = {
            server: {member: items.copy() for member, items in members.items()}
            for server, members in self._servers.items()
        }
        return [rehearsal.pop() for _ in range(len(self))]

    def _load(self, server: Hashable) -> int:
        return sum(map(len, self._servers.get(server, {}).values()))

    def _displace(self, server: Hashable) -> Item:
        member, items = max(self._servers[server].items(), key=lambda entry: len(entry[1]))
        newest = items[-1]
        self.discard(server, member, newest)
        return newest
