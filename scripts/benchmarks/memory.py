"""The resident memory of the bot and its language model, over requests on real motions and comments that all differ.

    python -m scripts.benchmarks.memory [--requests 300] [--writer NAME]

They go through the real client, four at a time, each from a new member, so that anything kept per member shows.
"""

import argparse
import asyncio
import statistics
import tempfile
from collections import Counter
from pathlib import Path

from scripts.benchmarks.traffic import Traffic, gigabytes, machine
from scripts.loopback.bot import bot_process
from scripts.loopback.fake import fake_discord
from scripts.loopback.payloads import Member

MIX = {"reframe, real": 5, "rebut, real": 4, "argue, real": 1}
AT_ONCE, READINGS, SERVERS = 4, 10, 500


async def measure(options: argparse.Namespace, home: Path) -> None:
    settings = {"models__profile": options.profile} | ({"models__writer": options.writer} if options.writer else {})
    async with fake_discord() as fake, bot_process(fake, home, **settings) as bot:
        await bot.wait_for(bot.warm)
        print(f"Profile {options.profile}; {machine()}; {gigabytes(bot.process.pid):.2f} GB once warm")
        traffic = Traffic(fake)
        kinds = traffic.mix(MIX, options.requests)
        outcomes: list[str] = []
        readings = []

        async def keep_asking() -> None:
            while kinds:
                member = Member(100 + traffic.rng.randrange(SERVERS), 1000 + traffic.rng.getrandbits(40))
                exchange = await traffic.send(member, kinds.pop())
                await exchange.answer()
                outcomes.append(exchange.outcome)
                readings.append((len(outcomes), gigabytes(bot.process.pid), gigabytes(bot.process.pid, "shared")))
                if len(outcomes) % max(1, options.requests // READINGS) == 0:
                    print("{:5} {:.3f} GB, of which {:.3f} mapped from files".format(*readings[-1]), flush=True)

        await asyncio.gather(*(keep_asking() for _ in range(AT_ONCE)))
    counts, *sizes = zip(*readings[len(readings) // 2 - 1 :], strict=True)
    whole, mapped = (100 * 1024 * statistics.linear_regression(counts, size).slope for size in sizes)
    print(f"At most {max(size for _, size, _ in readings):.2f} GB; {dict(Counter(outcomes))}")
    print(f"Over the second half: {whole:+.1f} MB in 100 requests, of which {mapped:+.1f} mapped from files")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--requests", type=int, default=300)
    parser.add_argument("--profile", choices=["default", "small"], default="default")
    parser.add_argument("--writer", help="another value for models.writer")
    with tempfile.TemporaryDirectory() as home:
        asyncio.run(measure(parser.parse_args(), Path(home)))


if __name__ == "__main__":
    main()
