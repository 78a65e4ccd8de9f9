"""How a rewrite reads, and the card that says why it is as it is."""

from bot.chat import render
from bot.chat.render import Reply, escape, names
from bot.services.assist import follow_ups
from bot.services.assist.sessions import Session
from bot.services.messages import ReframeResult, Rewrite
from engine.values import WRITTEN_FOR_YOU

METHODS = {
    "edit": "I cut the words in that frame and kept the rest.",
    "clause": "I kept your claim and gave it a new reason.",
    "bridge": "I kept your claim and joined a point from the pool to it.",
    "sentence": "The language model edited your text, and the rest stands as you wrote it.",
    "paper": "I masked the old frame's words and refilled them with T5.",
}
LONGEST_OFFER = 400  # characters, beyond which an offer shows only its new words
MOST_REJECTED = 5
MOST_REMOVED, LONGEST_REMOVED = 4, 160


def preview(session: Session) -> Reply:
    result, edited = _result(session), session.state.get("edited")
    others = [offer for offer in result.offers if offer.text != result.text]
    fields = [
        ("What changed", "" if edited else _changed(result)),
        *((f"Or with {offer.frame}", _offered(offer)) for offer in others),
        ("Your side", render.brief(result.positions.of(result.side), 300)),
        ("Note", escape("\n".join(result.notes))),
    ]
    footer = "Edited by you." if edited else ""
    if follow_ups.is_borrowed(session):
        footer += " These are another member's words, so they cannot be posted."
    return render.card("Reframed", escape(edited) if edited else _marked(result), fields, footer=footer)


def nothing(session: Session) -> Reply:
    return render.card("No rewrite yet", escape(session.state["refusal"]))


def why(session: Session) -> Reply:
    result = _result(session)
    drawn = [f"{escape(source.text)}\nSource: {escape(source.source)}" for source in result.sources]
    if result.written_by_model:
        drawn.insert(0, f"The new words were {WRITTEN_FOR_YOU} by the language model.")
    fields = [
        ("The argument", render.brief(session.request["text"], 900)),
        ("Frames", f"{names(result.frames_before)} → {names(result.frames_after)}"),
        ("Audience", _audience(result)),
        ("The checks, and what each found", _listed(result.checks)),
        ("Earlier tries that failed", _listed(result.rejected[:MOST_REJECTED])),
        ("Drawing on", "\n\n".join(drawn) or "Nothing but the argument itself."),
    ]
    footer = "Your edit was not checked." if session.state.get("edited") else ""
    method = f"Method: **{result.method}**. {METHODS[result.method]}"
    return render.card("Why this rewrite", method, fields, footer=footer)


def _result(session: Session) -> ReframeResult:
    return ReframeResult.model_validate(follow_ups.shown(session))


def _changed(result: ReframeResult) -> str:
    """The new words are bold in the text itself, so only those that went are shown here."""
    gone = (f"~~{render.brief(said, LONGEST_REMOVED)}~~" for said in result.removed[:MOST_REMOVED])
    return "\n".join([escape(result.why), *gone]).strip()


def _audience(result: ReframeResult) -> str:
    return (
        f"Frames that matter to {escape(result.audience)}: {names(result.audience_frames)}." if result.audience else ""
    )


def _marked(rewrite: Rewrite) -> str:
    return render.marked(rewrite.text, [(start, end, "") for start, end in rewrite.changes])


def _offered(offer: Rewrite) -> str:
    if len(offer.text) <= LONGEST_OFFER:
        return _marked(offer)
    return escape(" ".join(f"… {offer.text[start:end]} …" for start, end in offer.changes))


def _listed(checks: list[str]) -> str:
    return "\n".join(f"- {escape(check)}" for check in checks)
