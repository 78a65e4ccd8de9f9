"""Everything that is stored about one debate, and what it adds up to."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property

from sqlalchemy import Connection

from bot.context import Context
from bot.services.messages import Caller
from engine.errors import Refusal
from engine.flow.sheet import Sheet
from engine.flow.values import Point
from engine.formats import Format, Team, formats
from engine.names import quoted, slug
from engine.values import Side
from storage import choices, debates, flows, rounds
from storage.debates import Debate, Speech
from storage.flows import Claim
from storage.marks import mark
from storage.rounds import Clock, Debater

NO_DEBATE = "There is no debate running here. Start one with /debate start."
GONE = "That debate has expired or was erased. Start a new one with /debate start."
ENDED = "That debate has ended. Start a new one with /debate start."


@dataclass(frozen=True)
class Record:
    debate: Debate
    speeches: list[Speech]  # in the order spoken, without those that the guards refused
    claims: dict[int, list[Claim]]  # by speech
    roster: dict[int, Debater]
    clock: Clock | None
    ballots: list[tuple[int, ...]] | None  # teams' numbers from the first down; secret until the debate has ended
    recused: frozenset[str] = frozenset()  # marks of those who spoke, and then erased their data

    @property
    def format(self) -> Format:
        return formats()[self.debate.format]

    @property
    def unflowed(self) -> list[Speech]:
        return [speech for speech in self.speeches if speech.awaits_flow]

    @cached_property
    def speakers(self) -> dict[int, str]:
        """Each speaker's name, numbered where two are alike."""
        seen: Counter[str] = Counter()
        names = {}
        for user_id, name in {speech.user_id: speech.author for speech in self.speeches}.items():
            seen[name] += 1
            names[user_id] = f"{name} ({seen[name]})" if seen[name] > 1 else name
        return names

    @cached_property
    def sheet(self) -> Sheet:
        return Sheet(
            Point(
                c.key,
                speech.id,
                self.speakers[speech.user_id],
                speech.side,
                c.claim,
                c.quote,
                c.answers,
                c.concedes,
                c.is_rough,
            )
            for speech in self.speeches
            if speech.side
            for c in self.claims.get(speech.id, ())
        )

    @property
    def is_rough(self) -> bool:
        return any(point.is_rough for point in self.sheet.points)

    def speech(self, speech_id: int) -> Speech | None:
        return next((speech for speech in self.speeches if speech.id == speech_id), None)

    def points_of(self, user_id: int | None) -> list[Point]:
        own = {speech.id for speech in self.speeches if speech.user_id == user_id}
        return [point for point in self.sheet.points if point.speech in own]

    def debater(self, user_id: int) -> Debater:
        return self.roster.get(user_id, Debater(user_id))

    def members(self, team: Team) -> list[Debater]:
        return [debater for debater in self.roster.values() if debater.team == team.number]

    def has_spoken(self, user_id: int) -> bool:
        return self.debater(user_id).spoke or user_id in self.speakers or mark(self.debate.id, user_id) in self.recused

    def is_chair(self, caller: Caller, is_moderator: bool) -> bool:
        """Whoever started it, and moderators."""
        return is_moderator or (self.debate.user_id is not None and self.debate.user_id == caller.user_id)

    def on(self, side: Side | None) -> list[Speech]:
        return [speech for speech in self.speeches if speech.side == side]

    def uses(self, side: Side) -> Counter[str]:
        return Counter(frame for speech in self.on(side) for frame in speech.frames)

    @property
    def shared_frames(self) -> list[str]:
        pro, con = self.uses("pro"), self.uses("con")
        return [frame for frame, _ in (pro + con).most_common() if pro[frame] and con[frame]]

    def unanswered(self, side: Side) -> list[str]:
        """The frames in which the other side neither answered nor conceded any point of this side's."""
        met = {point.id for point in self.sheet.points if self.sheet.state(point) != "open"}
        answered = set()
        for speech in self.on(side):
            made = self.claims.get(speech.id, [])
            for frame in speech.frames:
                # A frame that shows only in the speech as a whole belongs to all of its points.
                carriers = [claim for claim in made if frame in claim.frames] or made
                if any(claim.key in met for claim in carriers):
                    answered.add(frame)
        return [frame for frame, _ in self.uses(side).most_common() if frame not in answered]


def load(connection: Connection, debate: Debate) -> Record:
    return Record(
        debate,
        [speech for speech in debates.speeches(connection, debate_id=debate.id) if speech.stage != "refused"],
        flows.of_debate(connection, debate.id),
        rounds.roster(connection, debate.id),
        rounds.clock(connection, debate.id),
        rounds.counted(connection, debate.id) if debate.ended_at else None,
        rounds.recused(connection, debate.id),
    )


def latest(context: Context, caller: Caller, debate_id: int | None = None) -> Record:
    """The debate that a button names, else the channel's running one, else the last that ended there."""
    with context.database.read() as connection:
        return load(connection, _find(context, connection, caller, debate_id, running=False))


def held_here(context: Context, caller: Caller) -> list[Debate]:
    """This channel's debates that have not expired, newest first."""
    with context.database.read() as connection:
        found = debates.every(connection, channel_id=caller.channel_id)
    return [debate for debate in found if not debate.ended_at or debate.active_at >= context.cutoff]


def chosen(context: Context, caller: Caller, typed: str | None) -> Record:
    """The round that a command names, by its number or by words of its motion. Another channel's may be private."""
    if typed is None:
        return latest(context, caller)
    here, words = held_here(context, caller), slug(typed)
    numbered = [debate for debate in here if str(debate.id) == words]
    for debate in numbered or [debate for debate in here if words and words in slug(debate.motion)]:
        return latest(context, caller, debate.id)
    raise Refusal(f"This channel has no round like {quoted(typed)}, or it has expired. Pick one from the list.")


def current(context: Context, caller: Caller, debate_id: int | None = None) -> Record:
    """As `latest`, if it is still running."""
    with context.database.read() as connection:
        return load(connection, _find(context, connection, caller, debate_id, running=True))


@contextmanager
def changing(
    context: Context, caller: Caller, debate_id: int | None = None, *, running: bool = True
) -> Iterator[tuple[Connection, Record]]:
    """A transaction in which nobody else changes the debate."""
    with context.database.write() as connection:
        choices.lock(connection, caller.guild_id or choices.OPERATOR)
        yield connection, load(connection, _find(context, connection, caller, debate_id, running))


def member(caller: Caller) -> int:
    if caller.user_id is None:
        raise Refusal("Only a member can take part in a debate.")
    return caller.user_id


def _find(context: Context, connection: Connection, caller: Caller, debate_id: int | None, running: bool) -> Debate:
    if debate_id is None:
        debate = debates.latest(connection, channel_id=caller.channel_id)
        if debate is None or (running and debate.ended_at):
            raise Refusal(NO_DEBATE)
    else:
        debate = debates.latest(connection, id=debate_id, guild_id=caller.guild_id)
    if debate is None or (debate.ended_at and debate.active_at < context.cutoff):
        raise Refusal(GONE)
    if running and debate.ended_at:
        raise Refusal(ENDED)
    return debate
