"""Importing documents: the club files, speeches from them, claims in articles, and growth.

python -m scripts.benchmarks.importing club|speeches|iam|growth

See docs/measurements/importing.md.
"""

import argparse
import csv
import random
import re
import time
import tracemalloc
import zipfile
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path

from bot.context import Context
from bot.services.assist import argue
from bot.services.messages import ArgueRequest, Caller
from bot.services.pool import imports
from engine.errors import Refusal
from engine.importers import formats
from engine.importers.entries import Entry
from engine.loading import deferred
from engine.names import slug
from engine.text.words import stems
from scripts.benchmarks import blind
from scripts.benchmarks.scratch import scratch_context
from scripts.corpora import DATA

docx = deferred("docx")
CLUB = DATA / "club-files"
# What a coach would answer when asked, by the start of the file's name.
ANSWERS = {
    "embargo": ("The United States should lift its embargo against Cuba", ""),
    "initiatives": ("Citizen-initiated propositions do more good than harm", "pro"),
}
CASE, EVIDENCE = "embargo-case-aff.docx", "embargo-evidence-aff.docx"
AFF_NOTES, NEG_NOTES = "embargo-notes-aff.docx", "embargo-notes-neg.docx"
POINTS, REBUTTALS = "initiatives-points.md", "initiatives-rebuttals.md"
# Each club has these files, and asks for a speech on this side in both strategies.
CLUBS = [
    ([CASE], "pro"),
    ([EVIDENCE], "pro"),
    ([CASE, EVIDENCE, AFF_NOTES, NEG_NOTES], "pro"),
    ([CASE, EVIDENCE, AFF_NOTES, NEG_NOTES], "con"),
    ([POINTS], "pro"),
    ([POINTS, REBUTTALS], "pro"),
]
READING = """Each item is a three-minute debate speech, built from a club's own files. Give a row of id,
deliverable (1 or 0) and a few words of why, with tabs between. A speech is deliverable if it argues
this very motion, keeps to its side, repeats no point, answers any objection that it raises, holds nothing false or
senseless, and fills its time (360 to 540 words) without padding."""
QUOTED = re.compile(r'(?<!\w)["“](?=\w)([^"“”]{20,})["”]')
TUNING_ARTICLES = 31
LONGEST_ARTICLE = 130  # sentences
GROWING: dict[str, Callable[[int], bytes]] = {
    "brief.md": lambda times: (CLUB / POINTS).read_bytes() * times,
    "nested.html": lambda times: b"<table><tr><td>" * 2000 * times + b"Lanes keep children safe.",
    "marks.md": lambda times: b"# For\n- " + b"**Lanes** help **kids** now. " * 1400 * times,
    "tags.argdown": lambda times: b"[T]: Build lanes.\n  + <a>: Lanes are safe" + b" #a" * 10_000 * times,
    "rows.csv": lambda times: b"topic,stance,text\n" + b"lanes,pro,Lanes keep children safe.\n" * 2000 * times,
}


def found_in(context: Context, data: bytes, name: str, topic: str = "", side: str = "") -> list[Entry]:
    reading = imports.read(context, Caller(), data, name, topic, side)
    reading.finish()
    return reading.draft.accepted()


def paragraphs_of(name: str) -> list[str]:
    """Read without the importer."""
    if name.endswith(".docx"):
        return [paragraph.text for paragraph in docx.Document(CLUB / name).paragraphs]
    return (CLUB / name).read_text("utf-8").splitlines()


def links_of(name: str) -> set[str]:
    """Those that are typed, and those behind words."""
    text = " ".join(paragraphs_of(name))
    if name.endswith(".docx"):
        related = zipfile.ZipFile(CLUB / name).read("word/_rels/document.xml.rels").decode()
        text += " " + " ".join(re.findall(r'Target="(http[^"]+)"', related))
    return {link.rstrip(".").partition("#")[0] for link in re.findall(r"https?://\S+", text)}


def letters(text: str) -> str:
    return slug(text).replace("-", "")


def club(context: Context, options: argparse.Namespace) -> None:
    """The inventory names each tag and card by its paragraph, with the words to skip, and a card's source."""
    inventory = blind.read_rows(blind.LABELS / "club-inventory.tsv")
    hits = defaultdict(list)
    for name in dict.fromkeys(row["file"] for row in inventory):
        found = found_in(context, (CLUB / name).read_bytes(), name, *ANSWERS[name.partition("-")[0]])
        paragraphs, side = paragraphs_of(name), "con" if name == NEG_NOTES else "pro"
        whole, theirs = letters(" ".join(paragraphs)), []
        for row in (row for row in inventory if row["file"] == name):
            opening = letters(" ".join(paragraphs[int(row["paragraph"])].split()[int(row["skip"]) :]))[:16]
            own = [each for each in found if opening in letters(f"{each.label} {each.text} {each.quote}")]
            hits["cards" if row["kind"] == "card" else "tags"].append(bool(own))
            theirs += own[:1] if row["kind"] == "theirs" else []
            if row["kind"] == "card" and own:
                hits["cards with their own source"].append(any(is_source(row["source"], each) for each in own))
            if not own:
                print(f"Lost: {name}, paragraph {row['paragraph']}")
        hits["links"] += [any(link in each.link for each in found) for link in links_of(name)]
        sources = [row["source"] for row in inventory if row["file"] == name and row["source"]]
        for each in found:
            hits["sides"].append((each.side == side) != (each in theirs))
            hits["quotes in the file"] += [letters(each.quote) in whole] * bool(each.quote)
            if each.citation:
                is_listed = any(is_source(source, each) for source in sources)
                hits["citations"].append(letters(each.citation) in whole and (is_listed or each.citation in each.text))
    print("\n".join(blind.rate(name, each) for name, each in hits.items()))


def is_source(source: str, entry: Entry) -> bool:
    return source.lower() in f"{entry.citation} {entry.link} {entry.text}".lower()


def speeches(context: Context, options: argparse.Namespace) -> None:
    shown: list[str] = []
    quotations = []
    for number, (names, side) in enumerate(CLUBS, 1):
        caller, (motion, given) = Caller(guild_id=number), ANSWERS[names[0].partition("-")[0]]
        for name in names:
            imports.run(context, caller, (CLUB / name).read_bytes(), name, motion, given)
        whole = letters(" ".join(text for name in names for text in paragraphs_of(name)))
        for strategy in ("logos", "pathos"):
            request = ArgueRequest(
                topic=motion, stance=side, strategy=strategy, minutes=3, seed=options.seed + len(shown)
            )
            text = argue.run(context, caller, request).text
            quotations += [letters(words) in whole for words in QUOTED.findall(text)]
            shown.append(f"Motion: {motion}\nSide: {side}\nWords: {len(text.split())}\n\n{text}")
    print(blind.rate("quotations in the file", quotations))
    if context.models.has_writer:
        print(context.models.writer.usage)
    if labels := blind.labels_for(shown, blind.LABELS / "import-labels.tsv", options.sheet, READING):
        print(blind.rate("deliverable", [labels[text]["deliverable"] == "1" for text in shown]))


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
    chosen = articles(options.split)
    dice = random.Random(options.seed)
    seen = dice.sample(chosen, options.skip)
    chosen = [rows for rows in chosen if rows not in seen]
    chosen = dice.sample(chosen, min(options.count, len(chosen)))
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
    if context.models.has_writer:
        print(context.models.writer.usage)
    for method, found in picks.items():
        sides = [(row[4] == "1") == (side == "pro") for row, side in found if row[0] == "C"]
        precision = blind.rate("precision", [row[0] == "C" for row, _ in found])
        print(f"{method}: {precision}, recall {len(sides)}/{claims}, {blind.rate('sides', sides)}")


def growth(context: Context, options: argparse.Namespace) -> None:
    """Processor time and peak memory to parse each file, and ten times it."""
    for name, make in GROWING.items():
        for times in (1, 1, 10):  # the first loads the parser
            data, started = make(times), time.process_time()
            formats.opened(data, name, "pro")
            seconds = time.process_time() - started
            tracemalloc.start()
            formats.opened(data, name, "pro")
            peak = tracemalloc.get_traced_memory()[1] / 2**20
            tracemalloc.stop()
            print(f"{name}, {len(data) // 1000} kB: {seconds:.2f} s, {peak:.1f} MB", flush=True)


def main() -> None:
    measures = {"club": club, "speeches": speeches, "iam": iam, "growth": growth}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measure", choices=list(measures))
    parser.add_argument("--count", type=int, default=80, help="articles")
    parser.add_argument("--skip", type=int, default=0, help="articles to pass over, as an earlier sample of that size")
    parser.add_argument("--split", choices=["tune", "test"], default="test")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--sheet", type=Path, default=Path("import-sheet.md"))
    options = parser.parse_args()
    with scratch_context() as context:
        measures[options.measure](context, options)


if __name__ == "__main__":
    main()
