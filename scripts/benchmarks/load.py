"""A crowd's interactions in 10 s, from 50 members in 10 servers, against the real bot and models in another process.

    python -m scripts.benchmarks.load [--interactions 200] [--busy 2] [--release FOLDER] [--one-at-a-time]

Half the model work is on real motions and comments. The first server sends two fifths of it all, and one of its members
half of that. Each comparison sends the same crowd again.
"""

import argparse
import asyncio
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import numpy as np

from scripts.benchmarks.speed import ROOT, in_child
from scripts.benchmarks.traffic import Traffic, gigabytes, machine, report_bodies, spread
from scripts.loopback.bot import BotProcess, bot_process
from scripts.loopback.exchange import Exchange
from scripts.loopback.fake import fake_discord
from scripts.loopback.payloads import Member

COMMANDS = {"reframe": 6, "argue": 4, "rebut": 3, "frames": 3}
MIX = {f"{name}, {source}": share for name, share in COMMANDS.items() for source in ("pool", "real")}
MIX |= {"help": 2, "history": 2, "autocomplete": 4}
SECONDS, DISCORD_WAITS = 10, 3
MEMBERS = [Member(server=100 + number // 5, user=1000 + number) for number in range(50)]
FLOODER, NEIGHBOURS, OTHERS = MEMBERS[0], MEMBERS[1:5], MEMBERS[5:]
QUICK = {"/frames": ("frames, pool", "frames, real"), "cases from the pool": ("argue, pool",)}
COUNT_TOKENS = """
import sys
from engine.models.language.interface import Usage
add = Usage.add
def counted(self, **used):
    sys.stderr.write(f"written {used.get('tokens_written', 0)}\\n")  # in one piece, since threads write at once
    add(self, **used)
Usage.add = counted
"""
ONE_SLOT = "from engine.models.language import llama\nllama.SLOTS = 1"


def tokens_written(bot: BotProcess) -> int:
    return sum(int(entry.split()[1]) for entry in bot.log if entry.startswith("written "))


@contextmanager
def busy_processes(count: int) -> Iterator[None]:
    processes = [subprocess.Popen([sys.executable, "-c", "while True: pass"]) for _ in range(count)]
    try:
        yield
    finally:
        for process in processes:
            process.kill()
            process.wait()


async def crowd(traffic: Traffic, count: int) -> list[Exchange]:
    kinds = traffic.mix(MIX, count)
    senders = traffic.rng.choices([[FLOODER], NEIGHBOURS, OTHERS], [1, 1, 3], k=count)
    moments = sorted(traffic.rng.uniform(0, SECONDS) for _ in kinds)
    started, exchanges = time.perf_counter(), []
    for moment, members, kind in zip(moments, senders, kinds, strict=True):
        await asyncio.sleep(started + moment - time.perf_counter())
        exchanges.append(await traffic.send(traffic.rng.choice(members), kind))
    return exchanges


def line(name: str, exchanges: list[Exchange]) -> str:
    served = [one.answered_after for one in exchanges if one.outcome in ("result", "stopgap", "refusal")]
    return f"  {name:20} {spread(served)}; {dict(Counter(one.outcome for one in exchanges).most_common())}"


def report(exchanges: list[Exchange]) -> None:
    times = [one.acknowledged_after for one in exchanges]
    late = sum(after is None or after > DISCORD_WAITS for after in times)
    print(f"Acknowledged: {spread(times)}; {late} of {len(times)} missed Discord's {DISCORD_WAITS} s")
    print("Time to an answer, and outcomes:")
    for kind in MIX:
        print(line(kind, [one for one in exchanges if one.name == kind]))
    queued = [one for one in exchanges if "," in one.name]
    print("Model work, by who sent it:")
    for name, members in (("the flooding member", [FLOODER]), ("their neighbours", NEIGHBOURS), ("the rest", OTHERS)):
        print(line(name, [one for one in queued if one.member in members]))
    waited = [one for one in queued if not one.answered_after or one.answered_after > 5]
    print(f"Shown a place or progress: {sum(bool(one.notices) for one in waited)} of {len(waited)} who waited over 5 s")


def p95(exchanges: list[Exchange], kinds: tuple[str, ...]) -> float:
    """One that is still unanswered counts with the time that it has waited so far."""
    taken = [one for one in exchanges if one.name in kinds and one.outcome != "busy"]
    return float(np.percentile([one.answered_after or time.perf_counter() - one.sent for one in taken] or [np.nan], 95))


async def measure(name: str, options: argparse.Namespace, profile: str, root: Path, prelude: str) -> dict[str, float]:
    print(f"\n{name}: profile {profile}; {machine()}; {options.busy} busy processes", flush=True)
    with tempfile.TemporaryDirectory() as home:
        await asyncio.to_thread(in_child, home, "embed_library", root=root)
        settings = {"models__profile": profile, "queue__drain": "0"}
        settings |= {"models__writer": options.writer} if options.writer else {}
        async with fake_discord() as fake, bot_process(fake, Path(home), prelude, root, **settings) as bot:
            await bot.wait_for(bot.warm)
            fake.gateway.lateness.clear()
            with busy_processes(options.busy):
                started, peak = time.perf_counter(), 0.0
                exchanges = await crowd(Traffic(fake), options.interactions)
                answers = asyncio.gather(*(one.answer() for one in exchanges))
                while not answers.done() and time.perf_counter() - started < SECONDS + options.wait:
                    peak = max(peak, gigabytes(bot.process.pid))
                    await asyncio.wait([answers], timeout=0.5)
                seconds = time.perf_counter() - started
            figures = {f"p95 of {label}, s": p95(exchanges, kinds) for label, kinds in QUICK.items()}
            figures |= {"tokens written a second": tokens_written(bot) / seconds, "peak memory, GB": peak}
            figures["full answers"] = sum(one.outcome == "result" for one in exchanges if "," in one.name)
            report(exchanges)
            answers.cancel()
            with suppress(asyncio.CancelledError):
                await answers
    print(f"Watched for {seconds:.0f} s. Heartbeats were late by {spread(fake.gateway.lateness)}")
    print(*(f"{label}: {figure:.2f}" for label, figure in figures.items()), sep="; ")
    if options.check_bodies:
        report_bodies(fake)
    print("Faults in the log:", *(entry for entry in bot.log if " WARNING " in entry or " ERROR " in entry), sep="\n  ")
    return figures


async def compare(options: argparse.Namespace) -> None:
    ours = await measure("This code", options, options.profile, ROOT, COUNT_TOKENS)
    others = {}
    if options.one_at_a_time:
        others["one at a time"] = await measure("One slot", options, options.profile, ROOT, COUNT_TOKENS + ONE_SLOT)
    if options.release:
        others["the release"] = await measure("The release", options, options.release_profile, options.release, "")
    for name, theirs in others.items():
        ratios = (f"{label}: {ours[label] / figure:.2f}" for label, figure in theirs.items() if figure)
        print(f"\nThis code over {name}", *ratios, sep="\n  ")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--interactions", type=int, default=200)
    parser.add_argument("--wait", type=float, default=600, help="the most seconds to wait for the answers")
    parser.add_argument("--busy", type=int, default=0, help="processes that only use the CPU, beside the bot")
    parser.add_argument("--profile", choices=["default", "small"], default="default")
    parser.add_argument("--writer", help="another value for models.writer")
    parser.add_argument("--one-at-a-time", action="store_true", help="compare with a language model that has one slot")
    parser.add_argument(
        "--release", type=Path, metavar="FOLDER", help="compare with the code that is checked out there"
    )
    parser.add_argument("--release-profile", choices=["default", "small"], default="default")
    parser.add_argument("--check-bodies", action="store_true", help="check every request against Discord's limits")
    asyncio.run(compare(parser.parse_args()))


if __name__ == "__main__":
    main()
