"""Whether the checks let good answers through: python -m scripts.benchmarks.strong_answers

A strong model's answers for real motions and comments are replayed through a loopback endpoint. This tests the checks,
and is no figure for the product. A doubted line is asked for again and may then stand, so second calls count apart.
"""

import json
import threading
from collections import defaultdict
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

from engine import library
from engine.config import EndpointSettings, ModelSettings
from engine.critique.critique import critique
from engine.errors import Refusal
from engine.models.registry import Models
from engine.models.task import Budget, Task, TaskFailed
from engine.motions.affirmative import affirmative
from engine.motions.positions import plain_positions, position, positions_of
from engine.rebut.rebuttal import rebut
from engine.rebut.values import Debate
from engine.reframe.reframer import Options, reframe
from engine.tasks import write_speech
from engine.tasks.develop_argument import DEVELOP_ARGUMENT, BarePoint, Development
from engine.tasks.round_off_speech import ROUND_OFF_SPEECH, TONES, Outline, Surround
from engine.tasks.write_case import Assignment, Case, task_for
from engine.values import Motion, Positions
from scripts import corpora
from scripts.benchmarks.blind import LABELS, rate

CALLS = 5


class Replay(BaseHTTPRequestHandler):
    answer = ""

    def do_POST(self) -> None:
        self.rfile.read(int(self.headers["Content-Length"]))
        chunk = {"choices": [{"index": 0, "delta": {"content": self.answer}, "finish_reason": "stop"}]}
        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream")
        self.end_headers()
        self.wfile.write(f"data: {json.dumps(chunk)}\n\ndata: [DONE]\n\n".encode())

    def log_message(self, *_: Any) -> None:
        pass


def jobs(row: dict[str, Any], motion: dict[str, str]) -> dict[str, tuple[Task[Any, Any], Any, Any]]:
    """Each task, with its input and the good answer."""
    both, side, slide = plain_positions(motion["motion"]), row["side"], motion["slide"]
    both = Positions(both.pro, row.get("con") or both.con)
    given, reasons, exchange = Assignment.of(both, side, slide), row["reasons"], (row["objection"], row["answer"])
    case = Case(" ".join([reasons[0], *(f"Think of {plea}" for plea in row["pleas"][:1])]), reasons[1], *exchange)
    argument = " ".join([reasons[0], row["why"], row["example"], row["matters"]])
    appeal: Any = "pathos" if row["pleas"] else "logos"
    return {
        "Write a case": (task_for(given, appeal), given, case),
        "Write a speech": (
            write_speech.task_for(given, appeal, 2),
            given,
            write_speech.Speech(row["opening"], (argument, reasons[1]), *exchange, row["close"]),
        ),
        "Develop an argument": (
            DEVELOP_ARGUMENT,
            BarePoint(slide, both.of(side), reasons[0], (), both, side),
            Development(row["why"], row["example"], row["matters"]),
        ),
        "Round off a speech": (
            ROUND_OFF_SPEECH,
            Outline(slide, both.of(side), tuple(reasons), TONES[appeal], both, side),
            Surround(row["opening"], row["weighing"], row["close"]),
        ),
    }


def passed_replies(models: Models, row: dict[str, Any], comment: dict[str, Any]) -> dict[str, bool]:
    """For each job on a person's comment, whether the good answer reaches the member unchanged."""
    text, side, motion = comment["text"], comment["side"], Motion(comment["topic"])
    frames, options = library.framesets()["general"], Options(side, (row["frame"],), prefers_writer=True)
    passed = dict.fromkeys(("Rebut", "Reframe", "Critique"), False)
    with suppress(Refusal):
        Replay.answer = f"Reply: {row['reply']}\nQuestion: {row['question']}"
        answer = rebut(models, Debate(motion), text, side)
        passed["Rebut"] = (answer.text, answer.question) == (row["reply"], row["question"])
    with suppress(Refusal):
        Replay.answer = f"Argument about {row['frame']}: {affirmative(position(motion, side))}, because {row['reason']}"
        passed["Reframe"] = row["reason"] in reframe(models, text, motion, frames, None, options).rewrites[0].draft.text
    with suppress(Refusal):
        Replay.answer = f"Verdict: No\nGap: {row['gap']}\nMy new sentence: {row['say']}"
        first = critique(models, text, motion, positions_of(motion), side).findings[0]
        passed["Critique"] = (first.problem, first.advice) == (row["gap"], row["say"])
    return passed


def main() -> None:
    server = ThreadingHTTPServer(("127.0.0.1", 0), Replay)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    endpoint = EndpointSettings(url=f"http://127.0.0.1:{server.server_port}/v1", model="replay")
    models, motions = Models(ModelSettings(profile="small"), endpoint), corpora.motions("tune")
    outcomes = defaultdict(list)
    for row in corpora.json_lines(LABELS / "strong-answers.jsonl"):
        for name, (task, given, good) in jobs(row, motions[int(row["row"])]).items():
            Replay.answer, budget = task.form.written(good), Budget(CALLS)
            try:
                is_unchanged = task.run(models, given, budget=budget) == good
            except TaskFailed as failed:
                print(f"{name}, row {row['row']}: it {failed.flaw.why}")
                is_unchanged = False
            outcomes[name].append((is_unchanged, budget.calls == CALLS - 1))
    for name, results in outcomes.items():
        unchanged, at_once = map(list, zip(*results, strict=True))
        print(name, rate("unchanged", unchanged), rate("in one call", at_once), sep="  ")
    comments, rows = corpora.comments("tune"), corpora.json_lines(LABELS / "strong-replies.jsonl")
    replies = [passed_replies(models, row, comments[int(row["row"])]) for row in rows]
    for name in replies[0]:
        lost = [row["row"] for row, passed in zip(rows, replies, strict=True) if not passed[name]]
        print(name, rate("unchanged", [passed[name] for passed in replies]), *lost, sep="  ")


if __name__ == "__main__":
    main()
