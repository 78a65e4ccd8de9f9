"""`rostrum serve` in a process of its own, with REST and the gateway both pointed at the fake."""

import asyncio
import os
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from pathlib import Path

import discord
import yarl

from scripts.loopback.fake import TOKEN, FakeDiscord

ROOT = Path(__file__).parents[2]


@dataclass
class BotProcess:
    process: asyncio.subprocess.Process
    log: list[str] = field(default_factory=list)
    warm: asyncio.Event = field(default_factory=asyncio.Event)

    async def read_log(self) -> None:
        assert self.process.stderr
        async for line in self.process.stderr:
            self.log.append(line.decode().rstrip())
            if b"Finished warming up" in line:
                self.warm.set()

    async def wait_for(self, event: asyncio.Event) -> None:
        """Fails, with the log, if the bot exits first."""
        waits = [asyncio.create_task(event.wait()), asyncio.create_task(self.process.wait())]
        await asyncio.wait(waits, return_when=asyncio.FIRST_COMPLETED)
        for wait in waits:
            wait.cancel()
        if not event.is_set():
            raise RuntimeError("The bot exited:\n" + "\n".join(self.log))


def point_at(port: int) -> None:
    discord.http.Route.BASE = f"http://127.0.0.1:{port}"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://127.0.0.1:{port}/gateway")


@asynccontextmanager
async def bot_process(
    fake: FakeDiscord, home: Path, prelude: str = "", root: Path = ROOT, **settings: str
) -> AsyncIterator[BotProcess]:
    """Connected on entry. Its only settings are those given, as in models__profile="small". `prelude` runs first."""
    environment = {name: value for name, value in os.environ.items() if not name.startswith("ROSTRUM_")}
    for name, value in {"home": str(home), "token": TOKEN, **settings}.items():
        environment[f"ROSTRUM_{name.upper()}"] = value
    program = f"from {__name__} import point_at\npoint_at({fake.port})\n{prelude}\nfrom bot.app import serve\nserve()"
    process = await asyncio.create_subprocess_exec(
        sys.executable, "-c", program, env=environment, cwd=root, stderr=asyncio.subprocess.PIPE
    )
    bot = BotProcess(process)
    reading = asyncio.create_task(bot.read_log())
    try:
        await bot.wait_for(fake.gateway.connected)
        yield bot
    finally:
        if process.returncode is None:
            process.kill()
        await process.wait()
        reading.cancel()
        fake.gateway.connected.clear()
