"""Links on Kialo's Con claims: python -m scripts.benchmarks.flow_links {tune,test} [--count N] [--draws N]

Each Con claim is flowed as a speech after ten others: its parent, and nine more claims of the parent's side.
"""

import argparse
import random
from dataclasses import replace
from functools import cache

from engine.config import ModelSettings
from engine.flow.follow import follow
from engine.flow.meanings import meanings_for
from engine.flow.values import Point, Speech
from engine.importers.maps import kialo
from engine.importers.maps.tree import Claim
from engine.models.registry import Models
from engine.values import Motion
from scripts import corpora
from scripts.benchmarks.blind import rate

FILES = {"tune": "kialo-internet-companies.txt", "test": "kialo-hate-speech.txt"}
SEED = 14
OTHERS = 9


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("split", choices=FILES)
    parser.add_argument("--count", type=int, help="only the first so many of the shuffled claims")
    parser.add_argument("--draws", type=int, default=1, help="how often the nine others are drawn for each claim")
    options = parser.parse_args()
    found = kialo.read((corpora.DATA / "club-files" / FILES[options.split]).read_text("utf-8-sig"))
    claims = {claim.id: claim for claim in (Claim(**vars(found.thesis), side="pro"), *found.claims)}
    models, motion = Models(ModelSettings(profile="small")), Motion(found.thesis.text)  # links use no language model
    meanings, chance = meanings_for(models), random.Random(SEED)

    @cache
    def points_of(key: str) -> list[Point]:
        return follow(models, motion, Speech(0, "Speaker", claims[key].side, claims[key].text), [])

    cons = [claim for claim in found.claims if claim.side != claims[claim.parent].side]
    chance.shuffle(cons)
    right, linked, nearest = [], [], []
    for con in cons[: options.count] * options.draws:
        parent = claims[con.parent]
        others = [claim for claim in claims.values() if claim.side == parent.side and claim != parent]
        shown = chance.sample([parent, *chance.sample(others, OTHERS)], OTHERS + 1)
        earlier = [
            replace(point, id=f"{place}.{number}", speech=place)
            for place, claim in enumerate(shown)
            for number, point in enumerate(points_of(claim.id))
        ]
        made = follow(models, motion, Speech(len(shown), "Critic", con.side, con.text), earlier)
        links = [key for point in made for key in point.answers + point.concedes]
        linked.append(bool(links))
        right.append(bool(links) and links[0].startswith(f"{shown.index(parent)}."))
        cosines = meanings.of([claim.text for claim in shown]) @ meanings.of([con.text])[0]
        nearest.append(shown[int(cosines.argmax())] == parent)
    print(rate("first link right", right), rate("any link", linked), rate("nearest embedding", nearest), sep="\n")


if __name__ == "__main__":
    main()
