"""One side's speech so far, which the language model continues by one sentence. Nothing here is checked."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from engine.models.language.interface import Prompt
from engine.models.language.prompts import as_material, cue, prompt
from engine.models.registry import Models
from engine.text.capitals import mid_sentence
from engine.text.normalise import tidy
from engine.text.sentences import sentences

SCENE_CUES = ("Think of", "Picture", "Imagine")
POINTS_SHOWN = 5
RETRY_TEMPERATURE = 0.7


@dataclass(frozen=True)
class Speech:
    """Each method gives the rest of a sentence after its cue, or "" if the model ran out of room."""

    models: Models
    position: str
    slide: str
    points: Sequence[str]

    def next_reason(self, angle: str) -> str:
        return self._continued([_reason_cue(bool(self.points), angle)])

    def scene(self, reason: str, angle: str, number: int) -> str:
        """The next reason shown through one person, as a whole sentence."""
        opening = SCENE_CUES[number % len(SCENE_CUES)]
        return f"{opening} {self._continued([_line(_reason_cue(bool(self.points), angle), reason), opening])}"

    def objection(self) -> str:
        """One only: a second, joined by "and that", hangs on the cue and would go unanswered."""
        first, more, _ = self._continued([cue("speech", "objection")]).partition(", and that ")
        return f"{first}." if more else first

    def answer(self, objection: str, attempt: int) -> str:
        return self._continued([_line(cue("speech", "objection"), objection), cue("speech", "answer")], attempt)

    def direct_answer(self, objection: str) -> str:
        """Written outside the speech, with nothing in sight but the objection."""
        return self._sentence(prompt("answer", slide=self.slide, position=self.position, objection=objection))

    def _continued(self, lines: list[str], attempt: int = 0) -> str:
        said = [_line(_reason_cue(place > 0), point) for place, point in enumerate(self.points[-POINTS_SHOWN:])]
        temperature = RETRY_TEMPERATURE if attempt else 0.0
        asked = prompt("speech", seed=attempt, temperature=temperature, slide=self.slide, position=self.position)
        return self._sentence(replace(asked, opening="\n".join([*said, *lines])))

    def _sentence(self, asked: Prompt) -> str:
        first = next(iter(sentences(self.models.writer.finish([asked])[0])), "")
        return tidy(first).lstrip(",: ") if first.endswith(".") else ""


def _reason_cue(follows_another: bool, angle: str = "") -> str:
    line = "next" if follows_another else "first"
    return cue("speech", f"{line}_from_angle", angle=angle) if angle else cue("speech", line)


def _line(opening: str, text: str) -> str:
    """A point's scene goes on a line of its own, as it was written."""
    return f"{opening} " + "\n".join(sentences(as_material(mid_sentence(text))))
