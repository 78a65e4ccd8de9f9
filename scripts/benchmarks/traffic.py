"""What members send on a debate night: half on the library's topics, and half real motions and readers' comments."""

import json
import os
import random
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import cycle
from pathlib import Path
from typing import Any

import numpy as np
import psutil

from engine import library
from engine.guards.length import MAX_CHARACTERS
from scripts import corpora
from scripts.benchmarks import blind
from scripts.loopback import contract
from scripts.loopback.exchange import Exchange
from scripts.loopback.fake import FakeDiscord
from scripts.loopback.payloads import Member

Json = dict[str, Any]
DATA = Path(__file__).with_name("data")
LONGEST_TEXT = min(MAX_CHARACTERS, 1500)  # what the first release takes too


def pool_topics() -> list[str]:
    """Those with one-line units, which every release has had, so that any can be sent the same requests."""
    return [topic for topic in library.topics() if not library.units(topic)[-1].part]


class Requests:
    """Seeded requests in the form of `rostrum batch`. A kind is a command, and then ", real" or ", pool"."""

    def __init__(self, seed: int = 0) -> None:
        self.rng = random.Random(seed)
        comments = [row for row in _lines(corpora.DATA / "comments" / "tune.jsonl") if len(row["text"]) <= LONGEST_TEXT]
        motions = [row for row in _lines(corpora.DATA / "motions" / "tune.jsonl") if not row["slide"]]
        points = [{"text": row["text"]} for row in blind.read_rows(DATA / "rebut-tune.tsv")]
        said = [{"text": row["text"], "topic": row["topic"]} for row in comments]
        self._sources = {
            "argue, pool": self._shuffled([{"topic": topic} for topic in pool_topics()]),
            "argue, real": self._shuffled([{"topic": row["motion"]} for row in motions]),
            "reframe, pool": self._shuffled(
                [
                    {key: row[key] for key in ("text", "topic", "add", "remove") if row.get(key)}
                    | {"side": row["truth"]}
                    for row in _lines(DATA / "reframe-tune.jsonl")
                ]
            ),
            **{f"{command}, pool": self._shuffled(points) for command in ("rebut", "frames")},
            **{f"{command}, real": self._shuffled(said) for command in ("reframe", "rebut", "frames")},
        }

    def next(self, kind: str) -> Json:
        request = next(self._sources[kind])
        if kind.startswith("argue"):
            return request | {
                "stance": self.rng.choice(["pro", "con"]),
                "strategy": self.rng.choice(["logos", "pathos"]),
            }
        return request

    def _shuffled(self, rows: list[Json]) -> Iterator[Json]:
        return cycle(self.rng.sample(rows, len(rows)))


class Traffic:
    def __init__(self, fake: FakeDiscord, seed: int = 0) -> None:
        self.fake, self.requests = fake, Requests(seed)
        self.rng = self.requests.rng

    def mix(self, shares: dict[str, int], count: int) -> list[str]:
        kinds = [kind for kind, share in shares.items() for _ in range(share)]
        kinds *= -(-count // len(kinds))
        return self.rng.sample(kinds, count)

    async def send(self, member: Member, kind: str) -> Exchange:
        if kind == "autocomplete":
            typed = self.requests.next("rebut, pool")["text"]
            return await self.fake.complete(member, "reframe", "add", argument=typed, add=typed[:1])
        command, _, source = kind.partition(", ")
        options = {
            "argument" if name == "text" else name: ", ".join(value) if isinstance(value, list) else value
            for name, value in (self.requests.next(kind) if source else {}).items()
        }
        exchange = await self.fake.slash(member, command, **options)
        exchange.name = kind
        return exchange


def _lines(file: Path) -> list[Json]:
    return [json.loads(line) for line in file.read_text("utf-8").splitlines()]


def spread(seconds: Sequence[float | None]) -> str:
    known = [one for one in seconds if one is not None]
    return "p50 {:.2f} s, p95 {:.2f} s, most {:.2f} s".format(*np.percentile(known, [50, 95, 100])) if known else "none"


def machine() -> str:
    return f"{os.cpu_count()} cores, load average {os.getloadavg()[0]:.1f}"


def gigabytes(pid: int, kind: str = "rss") -> float:
    """The resident memory of a process and its children, of which llama.cpp is one.

    On Linux, the kind "shared" is the part of it that is mapped from files, which the system can take back.
    """
    total = 0
    with suppress(psutil.Error):
        for process in (parent := psutil.Process(pid), *parent.children(recursive=True)):
            total += getattr(process.memory_info(), kind, 0)
    return total / 2**30


def report_bodies(fake: FakeDiscord) -> None:
    violations = fake.violations()
    print(f"Request bodies: {len(fake.bodies)}, with {len(violations)} violations", *violations[:10], sep="\n  ")
    if not contract.SPEC.exists():
        print(contract.NO_SPEC)
