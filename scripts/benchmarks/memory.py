"""The bot's resident memory over 2,000 varied interactions: python -m scripts.benchmarks.memory [--profile small]

They go through the real client, one at a time, each from a new member, so that anything kept per member shows.
"""

import argparse
import asyncio
import statistics
import tempfile
from collections import Counter
from pathlib import Path

import psutil

from scripts.benchmarks.traffic import Traffic, machine, report_bodies
from scripts.loopback.bot import bot_process
from scripts.loopback.fake import fake_discord
from scripts.loopback.payloads import Member

ROUNDS = 10
MIX = {"reframe": 4, "rebut": 6, "frames": 16, "argue": 54, "history": 10, "help": 10, "autocomplete": 46}
BUTTONS = ("Another", "Other side", "Sources", "Post", "Edit")  # one follows each /argue
SERVERS = 500


async def one_round(traffic: Traffic) -> list[str]:
    outcomes, rng = [], traffic.rng
    for kind in traffic.mix(MIX):
        exchange = await traffic.send(Member(100 + rng.randrange(SERVERS), 1000 + rng.getrandbits(40)), kind)
        await exchange.answer()
        outcomes.append(exchange.outcome)
        if kind == "argue" and exchange.outcome == "result":
            pressed = await traffic.fake.press(exchange, rng.choice(BUTTONS))
            await pressed.answer()
            outcomes.append(pressed.outcome)
    return outcomes


async def measure(profile: str, home: Path) -> None:
    async with fake_discord() as fake, bot_process(fake, home, models__profile=profile) as bot:
        await bot.wait_for(bot.warm)
        process, traffic = psutil.Process(bot.process.pid), Traffic(fake)
        print(f"Profile {profile}; {machine()}; {process.memory_info().rss / 2**20:.0f} MB once warm")
        outcomes: list[str] = []
        readings = []
        for _ in range(ROUNDS):
            outcomes += await one_round(traffic)
            megabytes = process.memory_info().rss / 2**20
            readings.append((len(outcomes), megabytes))
            print(f"{len(outcomes):5} {megabytes:6.0f} MB, {process.num_threads()} threads", flush=True)
    slope = statistics.linear_regression(*zip(*readings[ROUNDS // 2 - 1 :], strict=True)).slope
    print(f"Over the second half: {1000 * slope:+.1f} MB in 1,000 interactions; {dict(Counter(outcomes))}; {machine()}")
    report_bodies(fake)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--profile", choices=["default", "small"], default="default")
    with tempfile.TemporaryDirectory() as home:
        asyncio.run(measure(parser.parse_args().profile, Path(home)))


if __name__ == "__main__":
    main()
