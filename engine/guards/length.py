"""The cheapest check, made before any model loads."""

from engine.errors import Refusal

MAX_CHARACTERS = 4000
LONGEST_MOTION, LONGEST_SLIDE = 600, 4000


def checked(text: str) -> None:
    if len(text) > MAX_CHARACTERS:
        raise Refusal(
            f"That text is too long: it has {len(text):,} characters and the limit is {MAX_CHARACTERS:,}. "
            "Send its main claim and reason."
        )
    if not any(character.isprintable() and not character.isspace() for character in text):
        raise Refusal("The text is empty. Send an argument: a claim and a reason for it.")
    if any("\ud800" <= character <= "\udfff" for character in text):
        raise Refusal("The text holds bytes that are not valid UTF-8. Type or paste it again.")
