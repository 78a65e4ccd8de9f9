"""The entry point: restate a member's argument in other frames."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from engine import progress
from engine.argument.reader import Reading, read
from engine.checks.civility import uncivil
from engine.config import PaperSettings
from engine.editing import removal
from engine.errors import NoRewrite, Refusal, SideUnclear
from engine.frames.tagging import tagger_for
from engine.models.language.interface import WriterDown
from engine.models.registry import Models
from engine.offline.reframe.lifting import Lifter, is_message
from engine.reframe import frame_choice
from engine.reframe.paper import baseline
from engine.reframe.paper.ranking import ranked
from engine.reframe.writing import Reviser
from engine.rewrites import Check, Draft, ReframeInput
from engine.text.markup import blanked, plain
from engine.values import FrameSet, Motion, Pool, Side

DRAFTS = 2
OFFERS = 3
WRITTEN_OFFERS = 2  # each takes the language model seconds
FRAMES_TRIED = 5


@dataclass(frozen=True)
class Options:
    """`add` and `remove` are frames' names as typed."""

    side: Side | None = None
    add: tuple[str, ...] = ()
    remove: tuple[str, ...] = ()
    audience: str = ""
    by_paper: bool = False  # use the paper's method
    prefers_writer: bool = False  # ask the language model before the pool, even for a short message
    settings: PaperSettings = field(default_factory=PaperSettings)
    seed: int = 0
    avoid: tuple[str, ...] = ()  # rewrites already given
    recent_units: tuple[str, ...] = ()  # newest first


@dataclass(frozen=True)
class Rewritten:
    draft: Draft
    frames_after: list[str]
    chosen_frame: str  # empty if the member named the frames
    why: str  # what was changed and to what end, in a line


@dataclass(frozen=True)
class Reframing:
    side: Side
    frames_before: list[str]
    rewrites: list[Rewritten]  # best first
    audience_frames: list[str]
    notes: list[str]


def reframe(
    models: Models, text: str, motion: Motion, frameset: FrameSet, pool: Pool | None, options: Options
) -> Reframing:
    """Raises NoRewrite if none passes the checks, and SideUnclear if one would need the side, which is in doubt."""
    task, reading = _prepared(models, text, motion, frameset, pool, options)
    concerns = frame_choice.for_audience(models, task, options.audience) if options.audience else {}
    keeps_its_reason = options.audience and models.has_writer
    if is_message(text) and len(reading.sentences) == 1 and not (task.add or task.remove or keeps_its_reason):
        task = replace(task, remove=_main_frame(task, reading, spared=concerns))
    drafting, notes = _Drafting(models, task, options), []
    if task.add or (options.remove and not concerns and drafting.lifter.editor.leaves_a_reason):
        found = [(task, draft) for draft in drafting.drafts(task, DRAFTS)]
    else:
        frames = concerns or dict.fromkeys(frame_choice.promising(models, task), "")
        found = drafting.offers(frames, wanted=1 if options.remove or concerns else OFFERS)
        if found and options.remove and not concerns:
            notes.append(f"That was your only reason, so I put one about {found[0][0].add[0]} in its place.")
    if not (task.is_side_sure or options.by_paper):
        if not found:
            raise SideUnclear(motion)
        notes.append(f"I was not sure of your side, so I kept to your own point: “{task.view}.”")
    if not found:
        others = frame_choice.promising(models, task)[:OFFERS]
        raise NoRewrite(" ".join([_why_not(models, task, options, others), *drafting.notes]), motion, task.side, others)
    taggings = task.tagger.tag([plain(draft.text) for _, draft in found])
    if not options.by_paper and (left := set(task.remove) & set(taggings[0].evoked)):
        notes.append(f"Some of this still touches on {min(left)}. Your argument needs it, so I left it in.")
    rewrites = [
        Rewritten(draft, tagging.evoked, "" if job.add == task.add else job.add[0], _why(job, draft))
        for (job, draft), tagging in zip(found, taggings, strict=True)
    ]
    before = list(dict.fromkeys([*task.tagging.evoked, *task.remove]))
    return Reframing(task.side, before, rewrites, list(concerns), [*notes, *drafting.notes])


class _Drafting:
    """Where one request's drafts come from. A language model that fails is not asked again, and `notes` says so."""

    def __init__(self, models: Models, task: ReframeInput, options: Options) -> None:
        self.models, self.task, self.options = models, task, options
        self.reviser = Reviser(models, task.text) if models.has_writer else None
        self.notes: list[str] = []

    @cached_property
    def lifter(self) -> Lifter:
        return Lifter(self.models, self.task)

    def drafts(self, job: ReframeInput, wanted: int) -> list[Draft]:
        """Best first."""
        if self.options.by_paper:
            civil = (Check.of("Civility", None),)
            return [replace(one, checks=civil) for one in baseline.reframe(self.models, job) if not uncivil(one.text)]
        if self.reviser is None:
            return self._lifted(job, wanted)
        # A lifted clause takes no time, but it cannot soften a message for an audience.
        may_lift = is_message(job.text) and not job.audience
        if may_lift and not self.options.prefers_writer and (lifted := self._lifted(job, wanted, is_choosy=True)):
            return lifted
        progress.report("Editing your text")
        try:
            written = self.reviser.draft(job)
        except WriterDown as fault:
            self.reviser = None
            self.notes.append(str(fault))
            return self._lifted(job, wanted)
        if written and not written.doubts:
            return [written]
        lifted = self._lifted(job, wanted, is_choosy=bool(written)) if may_lift or not written else []
        return lifted or ([written] if written else [])

    def offers(self, concerns: Mapping[str, str], wanted: int) -> list[tuple[ReframeInput, Draft]]:
        """A rewrite in each of the first frames that give one. Any that a check doubts comes last."""
        found: list[tuple[ReframeInput, Draft]] = []
        for frame in list(concerns)[:FRAMES_TRIED]:
            job = replace(self.task, add=(frame,), concern=concerns[frame])
            found += [(job, draft) for draft in self.drafts(job, 1)[:1]]
            if len(found) == wanted or sum(draft.method == "sentence" for _, draft in found) == WRITTEN_OFFERS:
                break
        return sorted(found, key=lambda offer: len(offer[1].doubts))

    def _lifted(self, job: ReframeInput, wanted: int, is_choosy: bool = False) -> list[Draft]:
        if job.add and not job.is_side_sure:  # the pool's points belong to a side
            return []
        return ranked(self.models, job, self.lifter.drafts(job, wanted, is_choosy))


def _prepared(
    models: Models, text: str, motion: Motion, frameset: FrameSet, pool: Pool | None, options: Options
) -> tuple[ReframeInput, Reading]:
    """What can be refused at once is refused before the side is read, which may take the language model."""
    add, remove = frame_choice.named(frameset, options.add, options.remove)
    tagger = tagger_for(models, frameset)
    [tagging] = tagger.tag([blanked(text)])
    frame_choice.require_present(frameset, tagging, remove)
    reading = read(models, text, motion, pool, options.side, may_ask=False)
    if not (reading.argues or options.by_paper):
        raise Refusal("That does not read as an argument. Send a claim and a reason for it.")
    if not (reading.sure or reading.view or options.by_paper):  # a view can be backed, whichever side it is on
        raise SideUnclear(motion)
    task = ReframeInput(
        text=text,
        motion=motion,
        side=reading.side,
        frameset=frameset,
        tagger=tagger,
        tagging=tagging,
        pool=pool,
        settings=options.settings,
        seed=options.seed,
        view=reading.view,
        is_side_sure=reading.sure,
        audience=options.audience,
        add=add,
        remove=remove,
        avoid=options.avoid,
        recent_units=options.recent_units,
    )
    return task, reading


def _main_frame(task: ReframeInput, reading: Reading, spared: Mapping[str, str]) -> tuple[str, ...]:
    """The strongest frame in the member's reasons, if there is one and the audience does not care about it."""
    strength, frame = max((removal.strongest(task, reason) for reason in reading.reasons), default=(0.0, ""))
    return (frame,) if strength >= removal.FAINT and frame not in spared else ()


def _why(job: ReframeInput, draft: Draft) -> str:
    added, removed = " and ".join(job.add), " and ".join(job.remove)
    if not added:
        return f"Took out what rested on {removed}."
    is_swapped, aim = removed and (draft.removed or draft.method != "sentence"), ""
    if job.concern and draft.method == "sentence":
        added = f"what they value ({job.concern})"
    elif job.concern:
        aim = f", since they value {job.concern}"
    done = f"Argues from {added} instead of {removed}" if is_swapped else f"Adds a reason about {added}"
    is_softened = job.audience and draft.removed and not removed
    return f"{done}{aim}{', and rewords what might lose them' if is_softened else ''}."


def _why_not(models: Models, task: ReframeInput, options: Options, others: list[str]) -> str:
    if options.remove and not task.add and not options.audience:
        return f"I could not take out {' and '.join(task.remove)} and leave a sound argument. Add a frame as well."
    if task.pool is None and not models.has_writer:
        return (
            "The pool has no points on this motion, and this bot has no language model to write one. Name a topic "
            "from /pool topics, or add points with /pool suggest."
        )
    if not task.add:
        return "I found no rewrite of this that is worth posting. Try one claim and one reason, and name a frame."
    which = "other rewrite" if task.avoid else "rewrite"
    advice = f"Try adding one of these instead: {', '.join(others)}." if others else "Try one claim and one reason."
    return f"I found no {which} about {' and '.join(task.add)} that is worth posting for your side. {advice}"
