"""Token micro-F1 of the trained tagger on the corpus's dev split: python -m scripts.benchmarks.tagger"""

from engine import library
from engine.config import ModelSettings
from engine.frames.spans import Tagger
from engine.frames.tagging import tagger_for
from engine.models.registry import Models
from scripts import corpora


def micro_f1(tagger: Tagger, sentences: list[corpora.TaggedSentence]) -> float:
    """Over frame tokens only. A token has the frame of the span that its first character lies in."""
    right = marked = labelled = 0
    for sentence, tagging in zip(sentences, tagger.tag([" ".join(one.words) for one in sentences]), strict=True):
        start = 0
        for word, frame in zip(sentence.words, sentence.frames, strict=True):
            found = next((span.frame for span in tagging.spans if span.start <= start < span.end), "")
            right += bool(frame) and found == frame
            marked += bool(found)
            labelled += bool(frame)
            start += len(word) + 1
    return 2 * right / (marked + labelled)


def main() -> None:
    models = Models(ModelSettings())
    scores = {
        topic: micro_f1(tagger_for(models, library.framesets()[topic]), corpora.aac(topic, "dev"))
        for topic in library.TRAINED_TOPICS
    }
    for topic, score in scores.items():
        print(f"{topic:16} {score:.3f}")
    print(f"{'the first three':16} {sum(list(scores.values())[:3]) / 3:.3f}")


if __name__ == "__main__":
    main()
