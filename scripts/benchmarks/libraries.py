"""Ours beside a library for the same job: python -m scripts.benchmarks.libraries language|slips|adapters [--theirs]

--theirs needs lingua-language-detector, symspellpy or peft. Run one job a process, so that its memory shows.
"""

import argparse
import csv
import gettext
import json
import random
import statistics
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from importlib.resources import files
from pathlib import Path
from string import ascii_lowercase

import psutil

from engine import library
from engine.config import ModelSettings
from engine.guards.language import is_english
from engine.loading import deferred
from engine.models.registry import Models
from engine.motions.openings import expanded
from engine.text.dictionary import is_slip
from engine.text.words import words
from scripts.corpora import DATA

lingua, symspellpy, peft, torch = map(deferred, ("lingua", "symspellpy", "peft", "torch"))

SEED = 3
LOCALES = ("de", "fr", "es", "it", "pt_BR", "nl", "pl", "sv", "tr", "id", "cs", "ro", "fi", "vi")
LINGUA_LANGUAGES = ("ENGLISH", "GERMAN", "FRENCH", "SPANISH", "ITALIAN", "PORTUGUESE", "DUTCH", "POLISH")


@contextmanager
def start_up() -> Iterator[None]:
    memory, started = psutil.Process().memory_info().rss, time.process_time()
    yield
    megabytes = (psutil.Process().memory_info().rss - memory) / 2**20
    print(f"start-up: {time.process_time() - started:.1f} s of CPU, {megabytes:.0f} MB")


def report(name: str, texts: list[str], holds: Callable[[str], bool]) -> None:
    print(f"{name}: {sum(map(holds, texts))} of {len(texts)}")


def field(path: str, key: str) -> list[str]:
    return [json.loads(line)[key] for line in (DATA / path).read_text("utf-8").splitlines()]


def translations(locale: str) -> list[str]:
    """Sentences that people translated, from the messages of the programs on this machine."""
    found: set[str] = set()
    for path in Path("/usr/share/locale", locale, "LC_MESSAGES").glob("*.mo"):
        with path.open("rb") as file, suppress(UnicodeDecodeError):
            catalogue = vars(gettext.GNUTranslations(file))["_catalog"]
            found |= {text for english, text in catalogue.items() if text != english}
    return sorted(text for text in found if 5 <= len(text.split()) <= 25 and not set(text) & set("%\n/_<=-"))


def language(theirs: bool, rng: random.Random) -> None:
    with start_up():
        if theirs:
            known = [getattr(lingua.Language, name) for name in LINGUA_LANGUAGES]
            detector = lingua.LanguageDetectorBuilder.from_languages(*known).build()

        def passes(text: str) -> bool:
            return detector.detect_language_of(text) == lingua.Language.ENGLISH if theirs else is_english(text)

        passes("ban zoos")
        passes("we should ban zoos, since they are cruel")
    claims = set()
    for path in (DATA / "perspectrum").glob("*.csv"):
        with path.open(encoding="utf-8", newline="") as file:
            claims |= {row["topic"] for row in csv.DictReader(file)}
    english = {
        "comments": field("comments/test.jsonl", "text"),
        "motions": [expanded(motion).claim for motion in field("motions/test.jsonl", "motion")],
        "claims": sorted(claims),
        "subjects": [topic.replace("-", " ") for topic in library.topics()],
    }
    for name, texts in english.items():
        report(f"{name} refused", texts, lambda text: not passes(text))
    foreign = [text for texts in map(translations, LOCALES) for text in rng.sample(texts, min(40, len(texts)))]
    report("foreign sentences passed", foreign, passes)
    noise = [
        " ".join("".join(rng.choices(ascii_lowercase, k=rng.randint(4, 9))) for _ in range(rng.randint(1, 4)))
        for _ in range(200)
    ]
    report("random letters passed", noise, passes)


def slips(theirs: bool, rng: random.Random) -> None:
    with start_up():
        if theirs:
            speller = symspellpy.SymSpell(1)
            speller.load_dictionary(str(files("symspellpy") / "frequency_dictionary_en_82_765.txt"), 0, 1)

        def is_flagged(word: str) -> bool:
            if theirs:
                return any(near.distance for near in speller.lookup(word, symspellpy.Verbosity.TOP, 1))
            return is_slip(word)

        is_flagged("goverment")
    rows = [line.split("\t") for path in (DATA / "iam").iterdir() for line in path.read_text("utf-8").splitlines()]
    said = (word for row in rows if len(row) > 2 for word in words(row[2]))
    counts = Counter(word for word in said if word.isalpha() and word.isascii() and len(word) > 4)
    report("words of articles flagged", rng.sample(sorted(counts), 3000), is_flagged)
    damaged = []
    for word in rng.sample(sorted(word for word in counts if counts[word] > 5), 1000):
        at = rng.randrange(1, len(word) - 1)
        tails = [word[at + 1 :], word[at + 1] + word[at] + word[at + 2 :], rng.choice("aeiourstln") + word[at:]]
        damaged.append(word[:at] + rng.choice(tails))
    report("made slips flagged", [word for word in damaged if word not in counts], is_flagged)


def adapters(theirs: bool, rng: random.Random) -> None:
    """One sentence through the entailment, stance and grammar classifiers. peft's adapters are of our sizes."""
    classifiers = Models(ModelSettings(profile="small")).classifiers
    batch = classifiers.encode([("Zoos keep animals in cages that are far too small.", "We should ban zoos")])

    def with_ours() -> None:
        classifiers.model(**batch)
        classifiers.outputs(batch, classifiers.stance_adapter)
        classifiers.outputs(batch, classifiers.grammar_adapter)

    def with_peft() -> None:
        with model.disable_adapter():
            model(**batch)
        for name in ("stance", "grammar"):
            model.set_adapter(name)
            model(**batch)

    print(f"ours: {_milliseconds(with_ours):.0f} ms of CPU")
    if theirs:
        layers = r".*encoder\.layer.*\.base"
        model = peft.get_peft_model(classifiers.model, peft.LoraConfig(r=16, target_modules=layers), "stance")
        model.add_adapter("grammar", peft.LoraConfig(r=8, target_modules=layers))
        print(f"peft: {_milliseconds(with_peft):.0f} ms of CPU")


def _milliseconds(run: Callable[[], None]) -> float:
    times = []
    for _ in range(21):
        started = time.process_time()
        with torch.no_grad():
            run()
        times.append(time.process_time() - started)
    return 1000 * statistics.median(times)


def main() -> None:
    jobs = {"language": language, "slips": slips, "adapters": adapters}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("job", choices=jobs)
    parser.add_argument("--theirs", action="store_true")
    options = parser.parse_args()
    jobs[options.job](options.theirs, random.Random(SEED))


if __name__ == "__main__":
    main()
