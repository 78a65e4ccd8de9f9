"""What members send on a debate night, drawn from the benchmarks' tuning requests."""

import os
import random
from collections.abc import Sequence
from typing import Any

import numpy as np

from engine import library
from scripts.benchmarks import blind
from scripts.benchmarks.reframe import DATA, read
from scripts.loopback import contract
from scripts.loopback.exchange import Exchange
from scripts.loopback.fake import FakeDiscord
from scripts.loopback.payloads import Member

MEMBERS = [Member(server=100 + number // 5, user=1000 + number) for number in range(50)]


class Traffic:
    def __init__(self, fake: FakeDiscord, seed: int = 0) -> None:
        self.fake, self.rng = fake, random.Random(seed)
        self.reframes = read(DATA / "reframe-tune.jsonl")
        self.points = [row["text"] for row in blind.read_rows(DATA / "rebut-tune.tsv")]
        self.topics = sorted(library.topics())

    def mix(self, counts: dict[str, int]) -> list[str]:
        kinds = [kind for kind, count in counts.items() for _ in range(count)]
        return self.rng.sample(kinds, len(kinds))

    async def send(self, member: Member, kind: str) -> Exchange:
        if kind == "autocomplete":
            typed = self.rng.choice(self.points)
            return await self.fake.complete(member, "reframe", "add", argument=typed, add=typed[:1])
        return await self.fake.slash(member, kind, **self._options(kind))

    def _options(self, kind: str) -> dict[str, Any]:
        choice = self.rng.choice
        if kind == "reframe":
            row = choice(self.reframes)
            options = {"argument": row["text"], "topic": row.get("topic"), "side": row["truth"]}
            options |= {name: ", ".join(row[name]) for name in ("add", "remove")}
            return {name: value for name, value in options.items() if value}
        if kind == "argue":
            stance, strategy = choice(["pro", "con"]), choice(["logos", "pathos"])
            return {"topic": choice(self.topics), "stance": stance, "strategy": strategy}
        return {"argument": choice(self.points)} if kind in ("frames", "rebut") else {}


def spread(seconds: Sequence[float | None]) -> str:
    known = [one for one in seconds if one is not None]
    return "p50 {:.2f} s, p95 {:.2f} s, most {:.2f} s".format(*np.percentile(known, [50, 95, 100])) if known else "none"


def machine() -> str:
    return f"{os.cpu_count()} cores, load average {os.getloadavg()[0]:.1f}"


def report_bodies(fake: FakeDiscord) -> None:
    violations = fake.violations()
    print(f"Request bodies: {len(fake.bodies)}, with {len(violations)} violations", *violations[:10], sep="\n  ")
    if not contract.SPEC.exists():
        print(contract.NO_SPEC)
