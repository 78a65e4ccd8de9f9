"""How well each check finds the faulty lines of real drafts: python -m scripts.benchmarks.checks

The drafts are the default model's, for motions of the tune part, and each line's fault is model-labelled. A checker
fitted to the same labels is scored beside the checks, on motions that it was not fitted to.
"""

from typing import Any

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import GroupKFold, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from engine.checks.facts import invented
from engine.checks.repeats import SAME_POINT, likeness
from engine.checks.side import leans
from engine.config import ModelSettings
from engine.models.registry import Models
from engine.motions.positions import plain_positions
from engine.tasks.write_case import OFF_SIDE, Assignment
from engine.values import other_side
from scripts import corpora
from scripts.benchmarks.blind import LABELS, rate


def scored_lines(models: Models) -> list[dict[str, Any]]:
    motions, lines = corpora.motions("tune"), []
    drafts: list[Any] = corpora.json_lines(LABELS / "drafted-cases.jsonl")
    for draft in drafts:
        motion, texts = motions[draft["row"]], [text for _, text, _ in draft["lines"]]
        both = Assignment.of(plain_positions(motion["motion"]), draft["side"]).positions
        for at, (kind, text, fault) in enumerate(draft["lines"]):
            side = other_side(draft["side"]) if kind == "objection" else draft["side"]
            scores = {
                "lean": float(leans(models, [text], both, side)[0]),
                "likeness": likeness(models, text, texts[:at], both.pro),
                "names": len(invented(text, both.of(draft["side"]), motion["slide"])),
                "words": len(text.split()),
            }
            lines.append({"row": draft["row"], "kind": kind, "text": text, "is_faulty": bool(fault), "scores": scores})
    return lines


def main() -> None:
    models = Models(ModelSettings(profile="small"))
    lines = scored_lines(models)
    for kind in dict.fromkeys(line["kind"] for line in lines):
        these = [line for line in lines if line["kind"] == kind]
        faulty, scores = np.array([line["is_faulty"] for line in these]), [line["scores"] for line in these]
        lean, alike, names, _ = (features := np.array([list(one.values()) for one in scores])).T
        flagged = {"side": lean < OFF_SIDE, "repeats": alike >= SAME_POINT, "names": names > 0}
        print(
            rate(f"{kind}: faulty", faulty.tolist()), *(rate(name, faulty[it].tolist()) for name, it in flagged.items())
        )
        print(f"  AUC of the side check alone {roc_auc_score(faulty, -lean):.2f}", end="")
        with_meaning = np.hstack([features, models.encoder.embed([line["text"] for line in these])])
        for name, inputs, strength in (("the checks' scores", features, 0.1), ("with embeddings", with_meaning, 0.003)):
            fitted = make_pipeline(StandardScaler(), LogisticRegression(C=strength, max_iter=500))
            groups = [line["row"] for line in these]
            chances = cross_val_predict(fitted, inputs, faulty, groups=groups, cv=GroupKFold(5), method="predict_proba")
            print(f", {name} {roc_auc_score(faulty, chances[:, 1]):.2f}", end="")
        print()


if __name__ == "__main__":
    main()
