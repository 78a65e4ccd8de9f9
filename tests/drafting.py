"""A language model that does the drafting tasks on one motion, from lists."""

import re
import time

from engine.models.language.writer import Writer
from tests.scripted import Scripted

MOTION = "THW ban leaf blowers"
PRO = [
    "The fumes of leaf blowers damage the lungs of the gardeners who carry them all day.",
    "Nobody should have to endure a deafening noise from a neighbour's leaf blower.",
    "Leaf blowers destroy the winter shelter that insects need to survive.",
    "Leaf blowers wake up babies and night workers who badly need their sleep.",
    "Clouds of dust and pollen from leaf blowers make hay fever much worse.",
    "Burning petrol to move leaves adds needlessly to climate change.",
    "Leaf blowers strip the soil bare and leave flower beds ruined.",
    "Leaf blowers hurl dangerous grit at cyclists and parked cars.",
]
CON = [
    "Small firms need leaf blowers to finish enough jobs to make a living.",
    "Leaf blowers help elderly people who are too frail to use a rake.",
    "Leaf blowers keep wet pavements safe by clearing them quickly.",
    "The state has no business choosing which tools people own.",
    "Leaf blowers usefully clear the drains that would flood cellars in autumn.",
    "A ban would waste police officers who have serious crimes to investigate.",
    "Park keepers rely on leaf blowers to keep playing fields open.",
    "A ban would unfairly make expensive equipment worthless overnight.",
]
ANSWERS = {
    "pro": [
        "Every competitor would face the very same rule, so a ban is fair.",
        "Councils can send help to those in need, which is better than harmful machines.",
        "A broom does that job just as well without the terrible racket.",
    ],
    "con": [
        "Masks and battery models already protect the workers, so a ban is needless.",
        "Limits on the hours of use would keep the peace without any ban.",
        "Careful owners can simply leave a wild corner, so there is no need for a ban.",
    ],
}
PLEA = "the mother who must rock her child beside the rattling window."
OTHERS = {
    "Why it is true": "The engine runs for hours at arm's length. Its effects build up, day after day, for {}.",
    "Example": "Take somebody who spends a whole autumn in one small street, and think about {}.",
    "Why it matters": "Ordinary families bear that burden for years, and it all comes down to {}.",
    "Opening": "Every autumn the same quarrel breaks out across our fences, and it is time to settle {}.",
    "Weighing": "Convenience counts for something, but it counts for far less than {}.",
    "Close": "Let us have the calm streets that we deserve, and remember {}.",
    "Last sentence": "Let us have the calm streets that we deserve, and remember {}.",
}


class Drafting(Scripted):
    """It goes on from wherever it is asked to, and takes a line from its list only when that line is read."""

    def __init__(self):
        super().__init__(())
        self.reasons = {"pro": list(PRO), "con": list(CON)}
        self.answers = {side: list(texts) for side, texts in ANSWERS.items()}
        self.calls = self.delay = 0
        self.knows, self.fault, self.mends = True, None, {}

    def stream(self, prompt):
        if self.fault:
            raise self.fault
        self.calls += 1
        self.prompts.append(prompt)
        time.sleep(self.delay)
        asked, *later = (message["content"] for message in prompt.messages[len(prompt.preamble) :])
        labels = re.findall(r'"([\w ]+):"', prompt.preamble[0]["content"]) if prompt.preamble else []
        if prompt.preamble[1:]:
            labels = [text.partition(":")[0] for text in prompt.preamble[-1]["content"].splitlines()]
        if not labels or labels[0] not in ("Known", "Corrected", "Reason for", "Reason against", *OTHERS):
            yield "No"
            return
        for label in labels[len(later[0].splitlines()) if later else 0 :]:
            yield f"{label}: {self._line(label, asked, 'passion' in prompt.preamble[0]['content'])}\n"

    def _line(self, label, asked, is_moving):
        is_con = re.search("Motion to (oppose: We should ban|support: We should (not|allow|keep))", asked)
        side, other = ("con", "pro") if is_con else ("pro", "con")
        if label in OTHERS:
            point = re.search(r"Your point: .* (\w+ \w+ \w+)", asked)
            return OTHERS[label].format(point[1] if point else "these machines")
        if label.startswith("Argument"):
            claim = self.reasons[side].pop(0)
            parts = (OTHERS[part] for part in ("Example", "Why it is true"))
            return " ".join([claim, *(part.format(" ".join(claim[:-1].split()[-3:])) for part in parts)])
        if label == "Known":
            return "Yes" if self.knows else "No"
        if label == "Corrected":
            return next((mended for slip, mended in self.mends.items() if slip in asked), "")
        left = self.answers[side] if label == "Rebuttal" else self.reasons[other if "say" in label else side]
        plea = f" Think of {PLEA}" if is_moving and label.startswith("Reason") else ""
        return left.pop(0) + plea if left else ""


def install(monkeypatch, models):
    drafting = Drafting()
    monkeypatch.setattr(models, "writer", Writer(None, lambda: drafting))
    return drafting
