"""A language model that drafts a brief on one motion from lists, and knows which list a sentence is from."""

import time

from engine.models.language.interface import LanguageModel
from engine.models.language.prompts import cue
from engine.models.language.writer import Writer
from engine.pool.drafting.speech import SCENE_CUES

MOTION = "THW ban leaf blowers"
PRO = [
    "their fumes damage the lungs of the gardeners who carry them all day.",
    "nobody should have to endure a deafening noise from a neighbour.",
    "insects lose the winter shelter that they need to survive.",
    "a baby cannot sleep through the racket in the street.",
    "clouds of dust and pollen make hay fever much worse.",
    "burning petrol to move leaves adds needlessly to climate change.",
]
CON = [
    "small firms could not finish enough jobs to make a living.",
    "elderly people are often too frail to use a rake.",
    "wet pavements become slippery unless they are cleared quickly.",
    "the state has no business choosing which tools people own.",
    "blocked drains flood cellars during the autumn storms.",
    "police officers have more serious crimes to investigate.",
]
ANSWERS = {
    "pro": [
        "every competitor would face the very same rule.",
        "councils can send help to those in need.",
    ],
    "con": [
        "masks and battery models already protect the workers.",
        "limits on the hours of use would keep the peace.",
    ],
}
SCENES = ["a mother rocking her child beside the rattling window.", "an old man who gives up his garden in despair."]


def _is_against(asked):
    return "should not" in asked or "should allow" in asked


class Drafting(LanguageModel):
    def __init__(self):
        super().__init__()
        self.reasons = {"pro": list(PRO), "con": list(CON)}
        self.answers = {side: list(texts) for side, texts in ANSWERS.items()}
        self.calls = self.written = self.delay = 0
        self.openings = []
        self.knows, self.fault, self.mends = True, None, {}

    def finish(self, prompts):
        [prompt] = prompts
        asked = self._asked(prompt)
        self.written += 1
        self.openings.append(prompt.opening)
        if prompt.opening in ("", "Corrected:"):
            return [next((mended for slip, mended in self.mends.items() if slip in asked), "")]
        line = prompt.opening.splitlines()[-1]
        if line in SCENE_CUES:
            return [f" {SCENES[self.written // 2 % 2]}"]
        side = "con" if _is_against(asked) != (line == cue("speech", "objection")) else "pro"
        left = (self.answers if "wrong, because" in line else self.reasons)[side]
        return [f" {left.pop(0)}" if left else ""]

    def odds(self, prompts):
        return [9.0 if self._agrees(self._asked(prompt)) else -9.0 for prompt in prompts]

    def _agrees(self, asked):
        if "\n" not in asked:
            return self.knows
        is_con = any(text[1:] in asked for text in CON + ANSWERS["con"])
        return asked.startswith("View:") and is_con == _is_against(asked.splitlines()[0])

    def _asked(self, prompt):
        if self.fault:
            raise self.fault
        self.calls += 1
        time.sleep(self.delay)
        return prompt.messages[-1]["content"]


def install(monkeypatch, models):
    drafting = Drafting()
    monkeypatch.setattr(models, "writer", Writer(None, lambda: drafting))
    return drafting
