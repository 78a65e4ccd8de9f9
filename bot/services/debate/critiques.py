"""The critique of a speaker's speeches. It is kept, so that they and the chair read the same one."""

from itertools import accumulate

from pydantic import TypeAdapter

from bot.context import Context
from bot.services.assist import scope
from bot.services.debate import record
from bot.services.debate.record import Record, Speech
from bot.services.messages import Caller
from bot.services.pool import pools
from engine.critique.critique import critique
from engine.critique.values import Critique
from engine.guards.length import LONGEST_SPEECH
from engine.motions.positions import positions_of
from engine.tasks.state_positions import understood
from storage import debates

STORED = TypeAdapter(Critique)


def kept(found: Record, user_id: int) -> Critique | None:
    """None until it is made, and again once they have spoken since."""
    stored = next((speech.critique for speech in _covered(found, user_id)[-1:]), None)
    return STORED.validate_python(stored) if stored else None


def make(context: Context, caller: Caller, debate_id: int, user_id: int) -> None:
    found = record.latest(context, caller, debate_id)
    speeches, earlier = _covered(found, user_id), kept(found, user_id)
    if not speeches or (earlier and not (earlier.is_rough and context.models.has_writer)):
        return
    topics = pools.topics(context, caller.guild_id)
    motion = understood(context.models, scope.resolve(context, topics, found.debate.topic))
    text = "\n\n".join(speech.text for speech in speeches)
    made = critique(context.models, text, motion, positions_of(motion), speeches[-1].side)
    with record.changing(context, caller, debate_id, running=False) as (connection, now):
        if _words(_covered(now, user_id)) == _words(speeches):  # else it may quote what has been withdrawn
            debates.change_speech(connection, speeches[-1].id, critique=STORED.dump_python(made, mode="json"))


def _covered(found: Record, user_id: int) -> list[Speech]:
    """Their latest speeches that have passed the guards, up to the length of one long speech."""
    own = [speech for speech in reversed(found.speeches) if speech.user_id == user_id and speech.stage != "new"]
    lengths = accumulate(len(speech.text) for speech in own)
    return [speech for speech, length in zip(own, lengths, strict=True) if length <= LONGEST_SPEECH][::-1]


def _words(speeches: list[Speech]) -> list[tuple[str, str | None]]:
    return [(speech.text, speech.side) for speech in speeches]
