"""The entry point: restate a member's argument in other frames."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace

from engine.argument.reader import Reading, read
from engine.config import PaperSettings
from engine.errors import Refusal
from engine.frames.tagging import tagger_for
from engine.guards.abuse import is_abusive
from engine.models.registry import Models
from engine.reframe import frame_choice, removal
from engine.reframe.clauses.editor import ClauseEditor
from engine.reframe.comment import CommentEditor, story
from engine.reframe.drafting import Drafter
from engine.reframe.paper import baseline
from engine.reframe.task import Check, Draft, ReframeInput
from engine.text.markup import blanked, plain
from engine.values import FrameSet, Motion, Pool, Side

LONGEST_MESSAGE = 40  # words: a longer text is a comment, whose sentences are kept or cut whole
DRAFTS = 2
OFFERS = 3
WRITTEN_OFFERS = 2  # each takes the language model seconds
FRAMES_TRIED = 5

Rewriter = Callable[[ReframeInput, int], list[Draft]]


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
    """Raises a Refusal if no rewrite passes the checks, and SideUnclear if the side is a toss-up."""
    task, reading = prepared(models, text, motion, frameset, pool, options)
    concerns = frame_choice.for_audience(models, task, options.audience) if options.audience else {}
    is_message = len(plain(text).split()) <= LONGEST_MESSAGE and not (task.remove and story(reading))
    if is_message and not (task.add or task.remove or reading.having("evidence")):
        task = replace(task, remove=_main_frame(task, reading, spared=concerns))
    editor = ClauseEditor(models, task) if is_message else CommentEditor(models, task, reading)
    drafter = Drafter(models, editor)
    rewrite: Rewriter = (lambda task, _: _by_paper(models, task)) if options.by_paper else drafter.drafts
    notes = []
    if task.add or (task.remove and editor.leaves_a_reason and options.remove and not concerns):
        concern = concerns.get(task.add[0], "") if len(task.add) == 1 else ""
        found = [("", draft) for draft in rewrite(replace(task, concern=concern), DRAFTS)]
    else:
        wanted = 1 if options.remove or concerns else OFFERS
        found = _offers(task, concerns or dict.fromkeys(frame_choice.promising(models, task), ""), rewrite, wanted)
        if found and options.remove and not concerns:
            notes.append(f"That was your only reason, so I put one about {found[0][0]} in its place.")
    if not found:
        raise Refusal(" ".join([_why_not(models, task, options), *drafter.notes]))
    taggings = task.tagger.tag([plain(draft.text) for _, draft in found])
    if not options.by_paper and (left := set(task.remove) & set(taggings[0].evoked)):
        notes.append(f"Some of this still touches on {min(left)}. Your argument needs it, so I left it in.")
    return Reframing(
        task.side,
        list(dict.fromkeys([*task.tagging.evoked, *task.remove])),
        [Rewritten(draft, tagging.evoked, frame) for (frame, draft), tagging in zip(found, taggings, strict=True)],
        list(concerns),
        [*notes, *drafter.notes],
    )


def prepared(
    models: Models, text: str, motion: Motion, frameset: FrameSet, pool: Pool | None, options: Options
) -> tuple[ReframeInput, Reading]:
    """What can be refused at once is refused before the side is read, which may take the language model."""
    add, remove = frame_choice.named(frameset, options.add, options.remove)
    tagger = tagger_for(models, frameset)
    [tagging] = tagger.tag([blanked(text)])
    frame_choice.require_present(tagging, remove)
    reading = read(models, text, motion, pool, options.side, may_ask=not options.by_paper)
    if not (reading.argues or options.by_paper):
        raise Refusal("That does not read as an argument. Send a claim and a reason for it.")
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
        add=add,
        remove=remove,
        avoid=options.avoid,
        recent_units=options.recent_units,
        prefers_writer=options.prefers_writer,
    )
    return task, reading


def _main_frame(task: ReframeInput, reading: Reading, spared: Mapping[str, str]) -> tuple[str, ...]:
    """The strongest frame in the member's reasons, if there is one and the audience does not care about it."""
    strength, frame = max((removal.strongest(task, reason) for reason in reading.reasons), default=(0.0, ""))
    return (frame,) if strength >= removal.FAINT and frame not in spared else ()


def _by_paper(models: Models, task: ReframeInput) -> list[Draft]:
    civil = (Check("Civility", "attacks nobody"),)
    return [replace(draft, checks=civil) for draft in baseline.reframe(models, task) if not is_abusive(draft.text)]


def _offers(task: ReframeInput, concerns: Mapping[str, str], rewrite: Rewriter, wanted: int) -> list[tuple[str, Draft]]:
    """A rewrite in each of the first frames that give one."""
    found: list[tuple[str, Draft]] = []
    for frame in list(concerns)[:FRAMES_TRIED]:
        offer = replace(task, add=(frame,), concern=concerns[frame], is_offer=len(concerns) > 1)
        found += [(frame, draft) for draft in rewrite(offer, 1)[:1]]
        written = sum(draft.origin == "model" and draft.method != "paper" for _, draft in found)
        if len(found) == wanted or written == WRITTEN_OFFERS:
            break
    return found


def _why_not(models: Models, task: ReframeInput, options: Options) -> str:
    if options.remove and not task.add and not options.audience:
        return f"I could not take out {' and '.join(task.remove)} and leave a sound argument. Add a frame as well."
    if not task.add:
        return "I found no rewrite of this that is worth posting. Try one claim and one reason, and name a frame."
    others = ", ".join(frame_choice.promising(models, task)[:OFFERS])
    which = "other rewrite" if task.avoid else "rewrite"
    advice = f"Try adding one of these instead: {others}." if others else "Try one claim and one reason."
    return f"I found no {which} about {' and '.join(task.add)} that is worth posting for your side. {advice}"
