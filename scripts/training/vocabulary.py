"""Count p(f|v) for framed decoding on the corpus's training split: python -m scripts.training.vocabulary"""

import json

from transformers import AutoTokenizer

from engine.config import PaperSettings
from engine.library import TRAINED_TOPICS
from engine.models import hub
from engine.reframe.paper import vocabulary
from engine.values import Span
from scripts import corpora
from scripts.training.tagger import as_typed


def main() -> None:
    tokenizer = AutoTokenizer.from_pretrained(hub.fetch(PaperSettings().model))
    tables = {}
    for topic in TRAINED_TOPICS:
        examples = [as_typed(topic, sentence) for sentence in corpora.aac(topic, "train")]
        labelled = ((example.text, [Span(*span, 1.0) for span in example.spans]) for example in examples)
        tables[topic] = vocabulary.count(tokenizer, labelled)
    vocabulary.SHIPPED.write_text(json.dumps(tables, separators=(",", ":")) + "\n", "utf-8")


if __name__ == "__main__":
    main()
