"""Practice matches, read blind: python -m scripts.benchmarks.practice SHEET

The member's turns are what people wrote for one side, so they seldom answer Rostrum. Matches on the library's
motions and on others alternate. The moves are kept beside the sheet; delete that file to measure again.
"""

import argparse
import json
import random
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

from bot.context import Context
from bot.services.assist import practice, scope
from bot.services.messages import Caller, PracticeRequest
from engine.errors import Refusal
from scripts import corpora
from scripts.benchmarks import blind
from scripts.benchmarks.scratch import scratch_context

INSTRUCTIONS = """Each item is an exchange in a debate: the bot's last point, the member's turn, the bot's reply.
Write one tab-separated row an item, under the header: id, meets, mixed

meets  y if the reply opposes the member and answers a reason in their turn; else n
mixed  y if the reply argues the member's side, or gives a point to the wrong speaker; else n"""
Turns = list[dict[str, str]]


def sample(context: Context, matches: int, turns: int, seed: int) -> list[Turns]:
    sides: dict[tuple[str, str], Turns] = {}
    for row in (*corpora.posts("test"), *corpora.comments("test")):
        sides.setdefault((row["topic"], row["side"]), []).append(row)
    rng = random.Random(seed)
    enough = [rng.sample(said, turns) for said in sides.values() if len(said) >= turns]
    kinds: dict[bool, list[Turns]] = {True: [], False: []}
    for match in rng.sample(enough, len(enough)):
        kinds[scope.motion_for(context, Caller(), match[0]["topic"], "").topic is not None].append(match)
        if 2 * min(map(len, kinds.values())) >= matches:
            break
    return [match for pair in zip(*kinds.values(), strict=False) for match in pair][:matches]


def play(context: Context, turns: Turns) -> list[dict[str, Any]]:
    """Each exchange as it is shown, which is empty from a refusal on."""
    asked = partial(PracticeRequest, topic=turns[0]["topic"], side=turns[0]["side"], seed=0)
    played: list[dict[str, Any]] = []
    try:
        move = practice.run(context, Caller(), asked())
        for turn in turns:
            last, move = move, practice.run(context, Caller(), asked(text=turn["text"], match=move.match))
            shown = (
                f"Motion: {turn['topic']}. The member is {turn['side']}.\nBot: {last.match.points[-1].text}\n"
                f"Member: {' '.join(turn['text'].split())}\nReply: {' '.join(move.text.split())}"
            )
            played.append({"shown": shown, "credited": [point.answer for point in move.match.answered]})
    except Refusal:
        played += [{"shown": ""}] * (len(turns) - len(played))
    return played


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sheet", type=Path, help="where to write the exchanges that still need reading")
    parser.add_argument("--matches", type=int, default=10)
    parser.add_argument("--turns", type=int, choices=range(1, 5), default=4)
    parser.add_argument("--seed", type=int, default=97)
    parser.add_argument("--labels", type=Path, default=blind.LABELS / "practice-labels.tsv")
    parser.add_argument("--at-once", type=int, default=1, help="matches at a time")
    options = parser.parse_args()
    kept = options.sheet.with_suffix(".json")
    if not kept.exists():
        with scratch_context() as context, ThreadPoolExecutor(options.at_once) as threads:
            drawn = sample(context, options.matches, options.turns, options.seed)
            played = list(threads.map(partial(play, context), drawn))
            print(context.models.writer.usage)
        kept.write_text(json.dumps(played), "utf-8")
    matches = [[turn["shown"] for turn in match] for match in json.loads(kept.read_text("utf-8"))]
    shown = [turn for match in matches for turn in match]
    if labels := blind.labels_for(filter(None, shown), options.labels, options.sheet, INSTRUCTIONS):
        print(blind.rate("replies that meet", [labels.get(turn, {}).get("meets") == "y" for turn in shown]))
        kept_sides = [all(labels.get(turn, {}).get("mixed") == "n" for turn in match) for match in matches]
        print(blind.rate("matches with no side mixed up", kept_sides))


if __name__ == "__main__":
    main()
