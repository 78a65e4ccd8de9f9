"""Reading a transcript: one JSON object a line, with "speaker", "side" and "text". Uses no model."""

import json
from typing import Any

from engine.errors import Refusal
from engine.flow.values import Speech
from engine.guards.length import LONGEST_SPEECH
from engine.names import quoted, slug
from engine.text.normalise import tidy
from engine.values import Side

MAX_BYTES = 2_000_000
MAX_SPEECHES = 300
LONGEST_NAME = 100
KEYS = ("speaker", "side", "text")
SIDES: dict[str, Side] = {
    **dict.fromkeys(("pro", "for", "aff", "affirmative", "prop", "proposition", "gov", "government"), "pro"),
    **dict.fromkeys(("con", "against", "neg", "negative", "opp", "opposition"), "con"),
}
CHAIRS = ("chair", "moderator")
ADVICE = 'Write one object a line, such as {"speaker": "Ann", "side": "pro", "text": "..."}.'


def read_transcript(data: bytes) -> list[Speech]:
    """Each speech's id is its line, from 1. Blank lines count. Other keys, and the chair's lines, are left out."""
    if len(data) > MAX_BYTES:
        raise Refusal(f"That file is larger than {MAX_BYTES // 10**6} MB. Give one debate at a time.")
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        faulty = data.count(b"\n", 0, error.start) + 1
        raise Refusal(f"Line {faulty} is not UTF-8 text. Save the file as UTF-8.") from None
    # Not str.splitlines, which also cuts at separators that JSON allows inside a string.
    lines = [(number, line.decode()) for number, line in enumerate(text.encode().splitlines(), 1)]
    lines = [(number, line.strip().lstrip("\ufeff")) for number, line in lines if tidy(line)]
    if not lines:
        raise Refusal(f"That file holds no speeches. {ADVICE}")
    if lines[0][1].startswith("["):
        raise Refusal(f"Line {lines[0][0]} opens a JSON list, and a transcript has no outer list. {ADVICE}")
    _fields(*lines[0])  # a file of another kind is told so, however long it is
    if len(lines) > MAX_SPEECHES:
        raise Refusal(f"That file has {len(lines):,} speeches, and the limit is {MAX_SPEECHES}. Split it.")
    speeches = []
    names: dict[str, str] = {}
    for number, line in lines:
        fields = _fields(number, line)
        if isinstance(fields["side"], str) and slug(fields["side"]) in CHAIRS:
            continue
        speaker = _speaker(number, fields["speaker"])
        speaker = names.setdefault(speaker.casefold(), speaker)
        speeches.append(Speech(number, speaker, _side(number, fields["side"]), _text(number, fields["text"])))
    if not speeches:
        raise Refusal(f"That file holds only the chair's words. {ADVICE}")
    return speeches


def _fields(number: int, line: str) -> dict[str, Any]:
    try:
        found = json.loads(line, strict=False)
    except (ValueError, RecursionError) as error:
        cause = f"{error.msg}, column {error.colno}" if isinstance(error, json.JSONDecodeError) else "it is too complex"
        raise Refusal(f"Line {number} is not JSON ({cause}). {ADVICE}") from None
    if not isinstance(found, dict):
        raise Refusal(f"Line {number} is not a JSON object. {ADVICE}")
    fields = {key.strip().lower(): value for key, value in found.items()}
    if missing := [f'"{key}"' for key in KEYS if fields.get(key) is None]:
        raise Refusal(f"Line {number} has no {' or '.join(missing)}. {ADVICE}")
    return fields


def _speaker(number: int, value: Any) -> str:
    name = tidy(str(value)) if type(value) in (str, int) else ""
    if not 0 < len(name) <= LONGEST_NAME:
        raise Refusal(f'On line {number}, "speaker" must be a name of 1 to {LONGEST_NAME} characters.')
    return name


def _side(number: int, value: Any) -> Side:
    if not isinstance(value, str) or slug(value) not in SIDES:
        raise Refusal(f'On line {number}, "side" is {quoted(tidy(str(value)))}. Write "pro" or "con", or "chair".')
    return SIDES[slug(value)]


def _text(number: int, value: Any) -> str:
    if not isinstance(value, str) or not tidy(value):
        raise Refusal(f'On line {number}, "text" must hold the words of the speech. Fill it in, or delete the line.')
    if len(value) > LONGEST_SPEECH:
        raise Refusal(
            f"The speech on line {number} has {len(value):,} characters, and the limit is {LONGEST_SPEECH:,}. "
            "Split it over two lines."
        )
    if any("\ud800" <= character <= "\udfff" for character in value):
        raise Refusal(f'On line {number}, "text" holds half of a Unicode character. Delete it, or type it again.')
    return value
