"""The cheapest check, made before any model loads."""

from engine.errors import Refusal

MAX_CHARACTERS = 4000
LONGEST_SPEECH = 16_000
LONGEST_MOTION, LONGEST_SLIDE = 600, 4000


def longest_for(command: str) -> int:
    return LONGEST_SPEECH if command == "critique" else MAX_CHARACTERS


def checked(text: str, longest: int = MAX_CHARACTERS) -> None:
    if len(text) > longest:
        advice = "Send it in parts." if longest == LONGEST_SPEECH else "Send its main claim and reason."
        raise Refusal(f"That text is too long: it has {len(text):,} characters and the limit is {longest:,}. {advice}")
    if not any(character.isprintable() and not character.isspace() for character in text):
        raise Refusal("The text is empty. Send an argument: a claim and a reason for it.")
    if any("\ud800" <= character <= "\udfff" for character in text):
        raise Refusal("The text holds bytes that are not valid UTF-8. Type or paste it again.")
