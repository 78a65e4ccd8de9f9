"""200 interactions in 10 s from 50 members in 10 servers, against the real bot and models in another process.

    python -m scripts.benchmarks.load [--profile small] [--cold]

The first server sends two fifths of them, and one of its members half of those.
"""

import argparse
import asyncio
import tempfile
import time
from collections import Counter
from contextlib import suppress
from pathlib import Path

import psutil

from scripts.benchmarks.speed import in_child
from scripts.benchmarks.traffic import MEMBERS, Traffic, machine, report_bodies, spread
from scripts.loopback.bot import bot_process
from scripts.loopback.exchange import Exchange
from scripts.loopback.fake import fake_discord

MIX = {"reframe": 70, "argue": 35, "rebut": 30, "frames": 25, "help": 10, "history": 10, "autocomplete": 20}
QUEUED = ("reframe", "argue", "rebut", "frames")
SECONDS = 10
DISCORD_WAITS, TOKEN_LASTS = 3, 900
FLOODER, NEIGHBOURS, OTHERS = MEMBERS[0], MEMBERS[1:5], MEMBERS[5:]


async def crowd(traffic: Traffic) -> list[Exchange]:
    kinds = traffic.mix(MIX)
    senders = [FLOODER] * 40 + NEIGHBOURS * 10 + (OTHERS * 3)[:120]
    traffic.rng.shuffle(senders)
    moments = sorted(traffic.rng.uniform(0, SECONDS) for _ in kinds)
    started, exchanges = time.perf_counter(), []
    for moment, member, kind in zip(moments, senders, kinds, strict=True):
        await asyncio.sleep(started + moment - time.perf_counter())
        exchanges.append(await traffic.send(member, kind))
    with suppress(TimeoutError):
        await asyncio.wait_for(asyncio.gather(*(one.answer() for one in exchanges)), TOKEN_LASTS)
    return exchanges


def line(name: str, exchanges: list[Exchange]) -> str:
    served = [one.answered_after for one in exchanges if one.outcome in ("result", "refusal")]
    return f"  {name:20} {spread(served)}; {dict(Counter(one.outcome for one in exchanges).most_common())}"


def report(exchanges: list[Exchange]) -> None:
    times = [one.acknowledged_after for one in exchanges]
    late = sum(after is None or after > DISCORD_WAITS for after in times)
    print(f"Acknowledged: {spread(times)}; {late} of {len(times)} missed Discord's {DISCORD_WAITS} s")
    print("Time to an answer, and outcomes:", line("all", exchanges), sep="\n")
    for kind in MIX:
        print(line(kind, [one for one in exchanges if one.name == kind]))
    queued = [one for one in exchanges if one.name in QUEUED]
    print("Model work, by who sent it:")
    for name, members in (("the flooding member", [FLOODER]), ("their neighbours", NEIGHBOURS), ("the rest", OTHERS)):
        print(line(name, [one for one in queued if one.member in members]))
    served = {one.member for one in queued if one.outcome in ("result", "refusal")}
    print(f"Members served: {len(served)} of the {len({one.member for one in queued})} who asked for model work")
    waited = [one for one in queued if (one.answered_after or 0) > 5]
    print(
        f"Shown a place in the queue: {sum(bool(one.notices) for one in waited)} of {len(waited)} who waited over 5 s"
    )
    print(f"Notices sent: {sum(len(one.notices) for one in queued)}")


async def measure(profile: str, cold: bool, home: Path) -> None:
    started = time.perf_counter()
    async with fake_discord() as fake, bot_process(fake, home, models__profile=profile) as bot:
        print(f"Profile {profile}; {machine()}; connected after {time.perf_counter() - started:.0f} s")
        if not cold:
            await bot.wait_for(bot.warm)
            print(
                f"Warm after {time.perf_counter() - started:.0f} s; heartbeats late by {spread(fake.gateway.lateness)}"
            )
            fake.gateway.lateness.clear()
        process, started = psutil.Process(bot.process.pid), time.perf_counter()
        before = sum(process.cpu_times()[:2])
        exchanges = await crowd(Traffic(fake))
        seconds, worked = time.perf_counter() - started, sum(process.cpu_times()[:2]) - before
        print(f"The crowd was cleared in {seconds:.0f} s, with {worked:.0f} s of CPU time; {machine()}")
        print(f"Heartbeats: {len(fake.gateway.lateness)}, late by {spread(fake.gateway.lateness)}")
    report(exchanges)
    report_bodies(fake)
    print(
        "Warnings and errors in the log:",
        *(entry for entry in bot.log if " WARNING " in entry or " ERROR " in entry),
        sep="\n  ",
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--profile", choices=["default", "small"], default="default")
    parser.add_argument("--cold", action="store_true", help="on a new database, the moment that the bot connects")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as home:
        if not options.cold:
            in_child(home, "small", "embed_library")
        asyncio.run(measure(options.profile, options.cold, Path(home)))


if __name__ == "__main__":
    main()
