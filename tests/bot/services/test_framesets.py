from concurrent.futures import ThreadPoolExecutor

import pytest

from bot.config import load_settings
from bot.context import open_context
from bot.services.assist import scope
from bot.services.messages import Caller
from bot.services.server import frameset_edits, framesets
from engine.errors import Refusal
from engine.frames import setfile
from engine.values import Frame, Motion

MODERATOR = Caller(user_id=1, guild_id=2**62, channel_id=3)


@pytest.fixture
def context(models):
    return open_context(load_settings(), models)


def test_limits_hold_when_moderators_race(context):
    def attempt(change, *arguments):
        try:
            return change(context, MODERATOR, *arguments)
        except Refusal as refusal:
            return str(refusal)

    with ThreadPoolExecutor(4) as threads:
        sets = list(
            threads.map(lambda n: attempt(frameset_edits.create, f"set {n}", None), range(setfile.MAX_SETS + 2))
        )
        frames = [Frame(f"frame-{n}", "About something") for n in range(setfile.MAX_FRAMES + 1)]
        added = list(threads.map(lambda frame: attempt(frameset_edits.add_frame, "set-0", frame), frames))
    assert sum("limit" in answer for answer in sets) == 2 and sum("limit" in answer for answer in added) == 1
    assert len(framesets.find(context, MODERATOR.guild_id, "set 0").frames) == setfile.MAX_FRAMES


def test_a_set_emptied_while_in_use_is_refused_clearly(context):
    frameset_edits.create(context, MODERATOR, "tiny", None)
    frameset_edits.add_frame(context, MODERATOR, "tiny", Frame("only", "The only frame"))
    frameset_edits.use(context, MODERATOR, "tiny", "server", "the server")
    with pytest.raises(Refusal, match="no frames"):
        frameset_edits.switch(context, MODERATOR, "tiny", ["only"], False)
    frameset_edits.remove_frame(context, MODERATOR, "tiny", "only")
    with pytest.raises(Refusal, match="/frameset add"):
        scope.frameset_for(context, MODERATOR, Motion("We should paint the moon"), None)


def test_the_operators_sets_are_seen_but_not_changed_by_servers(context):
    frameset_edits.import_file(context, Caller(), b'name = "shared"\n[[frames]]\nid = "a"\ndescription = "Apples"')
    assert framesets.find(context, MODERATOR.guild_id, "Shared").ids == ("a",)
    for name in ("shared", "general"):
        with pytest.raises(Refusal, match="not this server's own"):
            frameset_edits.delete(context, MODERATOR, name)
