"""What a moderator reads before an import counts: all that was found, and all that was left out."""

from collections import Counter

from bot.chat import render
from bot.chat.render import Field, counted, escape
from bot.services.pool.drafts import Draft
from bot.services.pool.import_report import tally
from engine.importers import parts
from engine.importers.entries import Entry
from engine.importers.prep_sheet import SIDE_NAMES

PAGE = 8
MOST_MOTIONS, MOST_NOTES = 3, 5  # so that a page always fits one message


def summary(draft: Draft, filename: str) -> str:
    accepted = draft.accepted()
    if draft.counted == "motions":
        slides = sum(bool(entry.quote) for entry in accepted)
        lines = [f"{counted(len(accepted), 'motion')}, {slides:,} with an info slide, from {escape(filename)}."]
        lines += ["They will replace the motions that are listed now."] * draft.replaces
    else:
        motions = list(dict.fromkeys(entry.topic for entry in draft.entries))
        sides = Counter(entry.side for entry in accepted if not entry.part)
        cards = sum(entry.part == "evidence" for entry in accepted)
        lines = [f"**Motion:** {render.brief(motion, 200)}" for motion in motions[:MOST_MOTIONS]]
        lines += [f"And {len(motions) - MOST_MOTIONS:,} more motions."] * (len(motions) > MOST_MOTIONS)
        evidence = f", with {counted(cards, 'piece')} of evidence" * bool(cards)
        lines.append(f"{sides['pro']:,} for and {sides['con']:,} against{evidence}, from {escape(filename)}.")
    lines += [escape(note) for note in draft.notes[:MOST_NOTES]]
    lines += [f"And {len(draft.notes) - MOST_NOTES:,} more such notes."] * (len(draft.notes) > MOST_NOTES)
    if skipped := "; ".join(f"{each.count:,} {each.reason}" for each in tally(draft.all_skipped())):
        lines.append(f"Left out: {render.brief(skipped, 400)}. **Correct** puts any back by its number.")
    return "\n".join(lines)


def pages(draft: Draft) -> tuple[list[list[Field]], list[list[Field]]]:
    """The pages of what would be imported, and those of what would not."""
    numbers = {entry.key: number for number, entry in enumerate(draft.entries, 1)}
    has_several = len({entry.topic for entry in draft.entries}) > 1
    kept, left = [], []
    for number, (entry, reason) in enumerate(zip(draft.entries, draft.reasons(), strict=True), 1):
        place = "Motion" if draft.counted == "motions" else _place(entry, numbers)
        words = "\n".join([*[f"*{render.brief(entry.topic, 60)}*"] * has_several, *_words(entry)])
        if reason:
            left.append((f"{number}. Left out: {reason} (else {place})", words))
        else:
            kept.append((f"{number}. {place}", words))
    left += [
        (f"Line {each.line} cannot be used: {each.reason}", render.brief(each.text, 300)) for each in draft.unusable
    ]
    return _paged(kept), _paged(left)


def _paged(fields: list[Field]) -> list[list[Field]]:
    return [fields[start : start + PAGE] for start in range(0, len(fields), PAGE)]


def _place(entry: Entry, numbers: dict[str, int]) -> str:
    if entry.part:
        return parts.NAMES[entry.part] + (
            f", under {numbers[entry.develops]}" if entry.develops and entry.develops in numbers else ""
        )
    answered = ", ".join(str(numbers[key]) for key in entry.answers if key in numbers)
    return SIDE_NAMES[entry.side] + f", answering {answered}" * bool(answered)


def _words(entry: Entry) -> list[str]:
    lines = [render.brief(f"{entry.label}: " * bool(entry.label) + entry.text, 330)]
    lines.append(render.brief(f"{render.clip(entry.citation, 60)} {entry.link}", 140))
    if entry.quote and entry.text.lower()[1:30] not in entry.quote.lower():
        lines.append(f"> {render.brief(entry.quote, 200)}")
    return list(filter(None, lines))
