"""Importing documents: the club files, claims in articles, and what it costs. See docs/measurements/importing.md.

python -m scripts.benchmarks.importing club|iam|cost
"""

import argparse
import csv
import random
import time
import tracemalloc
from collections import defaultdict
from pathlib import Path

from bot.context import Context
from bot.services.messages import Caller
from bot.services.pool import imports
from bot.services.pool.drafts import MotionMissing, SideMissing
from engine.errors import Refusal
from engine.importers import formats
from engine.importers.entries import Entry
from engine.loading import deferred
from engine.models.language.interface import Prompt
from engine.motions.positions import plain_positions
from engine.names import slug
from engine.text.words import stems
from scripts.benchmarks import blind
from scripts.benchmarks.scratch import scratch_context
from scripts.corpora import DATA

docx, pypdf = deferred("docx"), deferred("pypdf")
CLUB = DATA / "club-files"
# What a coach would answer when asked, by the start of the file's name.
ANSWERS = {
    "embargo": ("The United States should lift its embargo against Cuba", ""),
    "initiatives": ("Citizen-initiated propositions do more good than harm", "pro"),
}
READING = """For each unit give a row of id, faithful, alone and side, each 1 or 0, with tabs between.
faithful: the unit says nothing that its quote does not. alone: knowing only the motion, it is a whole, clear sentence.
side: it helps the side that it is filed under."""
TUNING_ARTICLES = 31
LONGEST_ARTICLE = 130  # sentences
BRIEF_WORDS = 3000


def found_in(context: Context, data: bytes, name: str, topic: str = "", side: str = "") -> list[Entry]:
    reading = imports.read(context, Caller(), data, name, topic, side)
    reading.finish()
    return reading.draft.entries


def letters_of(path: Path) -> str:
    """A file's words, read without the importer."""
    if path.suffix == ".docx":
        return letters(" ".join(paragraph.text for paragraph in docx.Document(path).paragraphs))
    if path.suffix == ".pdf":
        pages = (page.extract_text().rstrip("0123456789") for page in pypdf.PdfReader(path).pages)
        return letters(" ".join(pages))
    return letters(path.read_text("utf-8"))


def letters(text: str) -> str:
    return slug(text).replace("-", "")


def club(context: Context, options: argparse.Namespace) -> None:
    by_file: dict[str, list[Entry]] = {}
    for path in sorted(CLUB.iterdir()):
        try:
            try:
                entries, asked = found_in(context, path.read_bytes(), path.name), ""
            except (MotionMissing, SideMissing):
                answers = ANSWERS[path.name.partition("-")[0]]
                entries, asked = found_in(context, path.read_bytes(), path.name, *answers), ", after a question"
        except Refusal as refusal:
            print(f"{path.name}: {refusal}", flush=True)
            continue
        by_file[path.name], whole = entries, letters_of(path)
        quoted = sum(letters(entry.quote) in whole for entry in entries)
        cited = sum(bool(entry.citation or entry.link) for entry in entries)
        print(f"{path.name}: {len(entries)} units{asked}, {quoted} quotes in the file, {cited} cited", flush=True)
    # The files take turns, so that one large map does not fill the sample.
    dice = random.Random(options.seed)
    shuffled = [list(enumerate(dice.sample(entries, len(entries)))) for entries in by_file.values()]
    sample = [entry for _, entry in sorted((each for file in shuffled for each in file), key=lambda each: each[0])]
    shown = [f"{each.topic}: {each.side}\nUnit: {each.text}\nQuote: {each.quote}" for each in sample[: options.count]]
    if labels := blind.labels_for(shown, blind.LABELS / "import-labels.tsv", options.sheet, READING):
        for names in (["faithful"], ["alone"], ["side"], ["faithful", "alone", "side"]):
            print(blind.rate("+".join(names), [all(labels[text][name] == "1" for name in names) for text in shown]))


def articles(split: str) -> list[list[list[str]]]:
    """The test articles share no topic with those that thresholds were set on."""
    rows = defaultdict(list)
    with (DATA / "iam" / "claims-dev.tsv").open(encoding="utf-8", newline="") as file:
        for row in csv.reader(file, delimiter="\t", quoting=csv.QUOTE_NONE):
            rows[row[3]].append(row)
    names = sorted(rows)
    random.Random(0).shuffle(names)
    tuning = [rows[name] for name in names[:TUNING_ARTICLES]]
    topics = {article[0][1] for article in tuning}
    chosen = tuning if split == "tune" else [rows[name] for name in names if rows[name][0][1] not in topics]
    return [article for article in chosen if len(article) <= LONGEST_ARTICLE]


def iam(context: Context, options: argparse.Namespace) -> None:
    """The baseline takes as many sentences, those that share most words with the motion, and calls them all pro."""
    picks: dict[str, list[tuple[list[str], str]]] = {"import": [], "word overlap": []}
    chosen = articles(options.split)[: options.count]
    for rows in chosen:
        topic = rows[0][1]
        try:
            entries = found_in(context, "\n\n".join(row[2] for row in rows).encode(), "article.txt", topic)
        except Refusal:
            entries = []
        found: list[tuple[list[str], str]] = [(rows[entry.line - 1], entry.side) for entry in entries]
        picks["import"] += found
        nearest = sorted(rows, key=lambda row: -len(stems(row[2]) & stems(topic)))
        picks["word overlap"] += [(row, "pro") for row in nearest[: len(found)]]
    claims = sum(row[0] == "C" for rows in chosen for row in rows)
    print(f"{len(chosen)} articles, {sum(map(len, chosen))} sentences, {claims} claims")
    for method, found in picks.items():
        sides = [(row[4] == "1") == (side == "pro") for row, side in found if row[0] == "C"]
        precision = blind.rate("precision", [row[0] == "C" for row, _ in found])
        print(f"{method}: {precision}, recall {len(sides)}/{claims}, {blind.rate('sides', sides)}")


def cost(context: Context, options: argparse.Namespace) -> None:
    """A brief against the bare model's reading of it, and then growth on the small models."""
    topic, side = ANSWERS["initiatives"]
    whole = "\n".join((CLUB / f"initiatives-{part}.md").read_text("utf-8") for part in ("points", "rebuttals"))
    lines = whole.splitlines()
    while len(" ".join(lines).split()) > BRIEF_WORDS:
        lines.pop()
    brief, writer = "\n".join(lines), context.models.writer
    imports.run(context, Caller(), b"topic,stance,text\nzoos,pro,Zoos teach children about animals.", "warm.csv")
    context.models.classifiers.stances([(topic, plain_positions(topic).pro)])
    writer.load()
    for times in (1,) if context.models.has_writer else (1, 3, 10):
        data, started = "\n\n".join([brief] * times).encode(), time.perf_counter()
        report = imports.run(context, Caller(guild_id=times), data, "brief.md", topic, side)
        seconds = time.perf_counter() - started
        tracemalloc.start()
        formats.opened(data, "brief.md")
        peak = tracemalloc.get_traced_memory()[1] / 2**20
        tracemalloc.stop()
        print(f"{len(data.split())} words: {seconds:.1f} s, {peak:.1f} MB to parse, {report.taken} units", flush=True)
    if context.models.has_writer:
        print(f"The language model read {writer.usage.tokens_read} tokens and wrote {writer.usage.tokens_written}")
    if context.models.has_writer and not options.no_bare:
        read, started, words = writer.usage.tokens_read, time.perf_counter(), brief.split()
        for start in range(0, len(words), 500):  # in parts that fit its context
            writer.finish([Prompt(({"role": "user", "content": " ".join(words[start : start + 500])},), max_tokens=1)])
        bare = time.perf_counter() - started
        print(f"Bare reading: {bare:.1f} s, {writer.usage.tokens_read - read} tokens. Ratio {seconds / bare:.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measure", choices=["club", "iam", "cost"])
    parser.add_argument("--count", type=int, default=80, help="units to read, or articles")
    parser.add_argument("--split", choices=["tune", "test"], default="test")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--sheet", type=Path, default=Path("import-sheet.md"))
    parser.add_argument("--no-bare", action="store_true", help="do not time the bare model")
    options = parser.parse_args()
    with scratch_context() as context:
        {"club": club, "iam": iam, "cost": cost}[options.measure](context, options)


if __name__ == "__main__":
    main()
