"""The `general` frames on motions outside the training data: python -m scripts.benchmarks.general_frames

data/general-frames.tsv lists every frame that fits each of 200 arguments, drawn with random.Random(4) from
IBM-Rank-30k's dev and test motions. It was model-labelled before there was a tagger, and nothing is trained on it.
"""

from collections import Counter
from pathlib import Path

from engine import library
from engine.config import ModelSettings
from engine.frames.spans import Tagger
from engine.frames.tagging import main_frames, open_networks, tagger_for
from engine.models.registry import Models
from scripts.training.framed import labelled_arguments

DATA = Path(__file__).parent / "data"
# None of the corpus's text on these was trained on, but the library or the chat sentences argue about them too.
ALSO_WRITTEN_ABOUT = ("school uniform", "Social media", "factory farming", "cannabis", "Olympic")


def top_frames(tagger: Tagger, texts: list[str]) -> list[str]:
    """The frame of each text's best span, as /frames shows it, or "" where nothing is marked."""
    return [
        max(tagging.spans, key=lambda span: span.score).frame if tagging.spans else "" for tagging in tagger.tag(texts)
    ]


def main() -> None:
    models = Models(ModelSettings(profile="small"))
    general = library.framesets()["general"]
    arguments = labelled_arguments(DATA / "general-frames.tsv", "dev", "test")
    texts = [argument.text for argument in arguments]
    strange = [not any(words in argument.motion for words in ALSO_WRITTEN_ABOUT) for argument in arguments]
    commonest = Counter(frame for argument in arguments for frame in argument.frames).most_common(1)[0][0]
    taggers = {
        "shipped tagger": tagger_for(models, general),
        "open tagger alone": open_networks(models).tagger(general.frames),
    }
    answers = {name: top_frames(tagger, texts) for name, tagger in taggers.items()}
    answers["`main_frames`, for imports"] = main_frames(models, general, texts, models.encoder.embed(texts))
    answers[f"always {commonest}"] = [commonest] * len(texts)
    print(f"| Method | Right, of {len(texts)} | Of {sum(strange)} on new subjects | Unmarked |\n|---|---|---|---|")
    for name, frames in answers.items():
        right = [frame in argument.frames for frame, argument in zip(frames, arguments, strict=True)]
        on_strange = sum(hit and new for hit, new in zip(right, strange, strict=True)) / sum(strange)
        print(f"| {name} | {sum(right) / len(right):.1%} | {on_strange:.1%} | {frames.count('')} |")
    small_talk = (DATA / "small-talk.txt").read_text("utf-8").splitlines()
    for name, tagger in taggers.items():
        print(f"{name}: marks {sum(map(bool, top_frames(tagger, small_talk)))} of {len(small_talk)} frameless texts")


if __name__ == "__main__":
    main()
