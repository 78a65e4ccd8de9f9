import asyncio
import shutil

import pytest

from bot import app
from bot.config import Settings, load_settings
from bot.context import open_context
from bot.services.assist import argue
from bot.services.messages import ArgueRequest, Caller
from scripts.loopback.fake import TOKEN

CASE = {"topic": "ban-zoos", "stance": "pro", "strategy": "logos"}


@pytest.fixture(scope="session")
def embedded(models, tmp_path_factory):
    """A database with one topic embedded, on which /argue needs no model, so that a bot process starts quickly."""
    path = tmp_path_factory.mktemp("embedded") / "rostrum.db"
    context = open_context(Settings(database={"url": f"sqlite:///{path}"}), models)
    argue.run(context, Caller(), ArgueRequest(**CASE))
    context.database.close()
    return path


@pytest.fixture
def ready_home(embedded, home):
    home.mkdir()
    shutil.copy(embedded, home)
    return home


@pytest.fixture
def ask(fake):
    return lambda member: fake.slash(member, "argue", **CASE)


@pytest.fixture
async def bot(fake, ready_home, models):
    """The bot in the test's own process, connected to the fake."""
    bot = app.create_bot(open_context(load_settings(), models))
    running = asyncio.create_task(app.run(bot, TOKEN))
    await asyncio.wait_for(fake.gateway.connected.wait(), 60)
    yield bot
    await bot.close()
    await running
    bot.context.database.close()


@pytest.fixture
def answer():
    """What a member is shown. The limit only keeps a lost answer from hanging the tests."""
    return lambda exchange: asyncio.wait_for(exchange.answer(), 60)
