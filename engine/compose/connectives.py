"""Joining a case's units into prose. A connective says what role a unit plays, and never a fact."""

from collections.abc import Sequence

import numpy as np

from engine.compose.phrasing import Wording
from engine.compose.weights import CaseRole
from engine.text.capitals import capitalised
from engine.text.phrases import Phrases
from engine.values import Strategy

# An objection is reported, not granted as true: its answer often denies it.
CONNECTIVES: dict[Strategy, dict[str, tuple[str, ...]]] = {
    "logos": {
        "opening thesis": ("", "", "My position is this:"),
        "opening point": ("Start with the reasoning.", "Consider the practical case."),
        "first point": ("To begin with,", "The main reason is that", "The reasoning is simple:", "For one thing,"),
        "point": ("In addition,", "Moreover,", "Furthermore,", "Another reason is that", "Equally,", "Note also that"),
        "last point": ("Finally,", "Lastly,", "One further consideration is that", "In addition,"),
        "objection": (
            "Admittedly, one could object that",
            "Granted, critics argue that",
            "Opponents may object that",
            "Admittedly, there is an objection to consider:",
            "Granted, the other side has an argument:",
            "The counterargument runs as follows:",
        ),
        "answer": ("However,", "Against that,", "The answer is that", "Yet", "That overlooks something:"),
        "thesis": ("On balance, then,", "In short,", "The conclusion is this:", "All things considered,"),
        "bare thesis": ("It follows that", "For these reasons,", "On balance, then,"),
    },
    "pathos": {
        "opening thesis": ("", "Make no mistake:", "Let us say it plainly:"),
        "opening bare thesis": ("I say this from the heart:", "Search your conscience, and you will know that"),
        "opening point": (
            "Think about what is at stake.",
            "Stop for a moment and think what this really means.",
            "Let us be honest with ourselves.",
            "This should matter to every one of us.",
            "I ask you not to look away from this.",
        ),
        "first point": ("Think about what is at stake:", "Just think what this means:", "Look at what this is about:"),
        "point": ("And never forget that", "More than that,", "And remember:", "Let this sink in:", "Think of it:"),
        "last point": ("Above all,", "And we must never forget that", "Hold on to this:", "Most of all, remember that"),
        "objection": (
            "Yes, they will tell you that",
            "Of course, we have all heard it said that",
            "Yes, I know what the other side will say:",
            "Of course, you will hear our opponents' plea:",
            "We have all heard the objection:",
        ),
        "answer": ("But", "But the truth is that", "But do not lose sight of this:", "And yet"),
        "thesis": ("In the end, it comes down to this:", "So let us say it plainly:", "This is what I believe:"),
        "bare thesis": (
            "That is why I say, with all my heart, that",
            "So I urge you to stand with us:",
            "So listen to your conscience:",
            "If we care at all, there is only one answer:",
        ),
    },
}  # fmt: skip
BULLETS = {"thesis": "- Position:", "point": "- Point:", "objection": "- They will say:", "answer": "  - Answer:"}
ORDINALS = ("First,", "Second,", "Third,", "Fourth,", "Fifth,", "Sixth,", "Seventh,", "Eighth,")
# After "they say that", a second clause would sound like the speaker's own, and a question would not parse.
CLAUSE_BREAKS = (", and ", ", but ", ", so ", ", yet ", ", or ", ". ", "! ", "; ", "?")
COMMANDS = Phrases("let, look, think, imagine, consider, don't, do not")
CONTRAST = Phrases("but, yet, however")


def joined(
    parts: Sequence[tuple[CaseRole, Wording]], strategy: Strategy, bare_thesis: bool, rng: np.random.Generator
) -> str:
    """The case as paragraphs. A bare thesis states the side and gives no reason of its own."""
    table = CONNECTIVES[strategy]
    places = _places([role for role, _ in parts])
    counted = _counted(places) if strategy == "logos" and rng.random() < 0.5 else {}
    used: list[str] = []
    text = ""
    for at, (place, (_, worded)) in enumerate(zip(places, parts, strict=True)):
        options = table.get(place.replace("thesis", "bare thesis") if bare_thesis else place, table[place])
        options = (counted[at],) if at in counted else options
        suited = [option for option in options if _suits(option, worded.clause, place)] or [""]
        # Prefer one that shares no opening word with those before, and no colon straight after another.
        repeats = [
            2 * sum(option.split()[:1] == earlier.split()[:1] for earlier in used)
            + (option.endswith(":") and any(earlier.endswith(":") for earlier in used[-1:]))
            for option in suited
        ]
        connective = suited[int(np.argmin(repeats + rng.random(len(suited))))]
        used.append(connective)
        stands_alone = not connective or connective.endswith((".", "?"))
        new_paragraph = 1 < at < len(parts) - 1 and (place == "objection" or places[at - 1] == "answer")
        text += "\n\n" if new_paragraph else " "
        text += f"{connective} {capitalised(worded.clause) if stands_alone else worded.clause}".strip()
    return text.strip()


def outlined(parts: Sequence[tuple[CaseRole, Wording]]) -> str:
    """The case as speaking notes: a bullet for each unit, with the answer under its objection."""
    places = _places([role for role, _ in parts])
    labels = [next((label for end, label in BULLETS.items() if place.endswith(end))) for place in places]
    return "\n".join(f"{label} {worded.sentence}" for label, (_, worded) in zip(labels, parts, strict=True))


def _places(roles: list[CaseRole]) -> list[str]:
    places: list[str] = []
    for at, role in enumerate(roles):
        if role == "con":
            places.append("objection")
        elif at == 0:
            places.append("opening thesis" if role == "thesis" else "opening point")
        elif role == "thesis":
            places.append("thesis")
        elif roles[at - 1] != "pro":
            places.append("answer" if roles[at - 1] == "con" else "first point")
        else:
            places.append("point" if "pro" in roles[at + 1 :] else "last point")
    return places


def _counted(places: list[str]) -> dict[int, str]:
    """Ordinals for the points that follow the thesis, if there are at least two in a row."""
    if "first point" not in places:
        return {}
    start = end = places.index("first point")
    while end < len(places) and places[end].endswith("point"):
        end += 1
    return dict(zip(range(start, end), ORDINALS, strict=False)) if end - start > 1 else {}


def _suits(connective: str, clause: str, place: str) -> bool:
    if "think" in connective.lower() and "Think of" in clause:
        return False
    if connective.endswith(":"):
        return ":" not in clause or place == "objection"
    needs_a_stop = any(mark in clause for mark in CLAUSE_BREAKS) or COMMANDS.opening(clause)
    if connective.endswith("that") and needs_a_stop and (place == "objection" or "?" in clause):
        return False
    return not (
        place == "answer" and len(connective.split()) <= 2 and CONTRAST.opening(connective) and CONTRAST.within(clause)
    )
