"""How a critique reads in Discord."""

from collections.abc import Sequence

from bot.chat import render
from bot.chat.render import Field, Reply, escape
from bot.services.messages import CritiqueResult
from engine.critique.values import SOUND, Finding, Unmet

LONGEST_QUOTATION = 300


def card(result: CritiqueResult, read_as: str) -> Reply:
    credits = [one.source for one in (*result.findings, result.unmet) if one and one.source]
    footer = f"Sources: {', '.join(dict.fromkeys(credits))}" if credits else ""
    notes = ("Note", escape("\n".join(result.notes)))
    return render.card("Critique", read_as, [*fields(result.findings, result.unmet), notes], footer=footer)


def fields(findings: Sequence[Finding], unmet: Unmet | None = None) -> list[Field]:
    places = [
        (
            "Also weak" if number else "The weakest place",
            "\n".join([f"> {render.brief(finding.quote, LONGEST_QUOTATION)}", *map(escape, finding.lines())]),
        )
        for number, finding in enumerate(findings)
    ]
    theirs = [("Their strongest point that you have not met", escape("\n".join(unmet.lines())))] if unmet else []
    return (places or [("No weak place", SOUND)]) + theirs
