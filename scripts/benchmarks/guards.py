"""How often the guards refuse what people wrote: python -m scripts.benchmarks.guards [--split tune] [--count N]

It prints each refusal, so that a reader can tell the uncivil texts from the honest ones.
"""

import argparse
from collections.abc import Callable

from bot.config import load_settings
from engine.errors import Refusal
from engine.guards.screen import screen, screen_motion
from engine.models.registry import Models
from scripts import corpora
from scripts.benchmarks import blind


def is_refused(guard: Callable[..., None], models: Models, *texts: str) -> bool:
    try:
        guard(models, *texts)
    except Refusal as refusal:
        print(refusal)
        return True
    return False


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--split", choices=("test", "tune"), default="test")
    parser.add_argument("--profile", choices=("default", "small"), help="in place of models.profile")
    parser.add_argument("--count", type=int, help="only the first so many of each")
    options = parser.parse_args()
    settings = load_settings()
    profile = options.profile or settings.models.profile
    models = Models(settings.models.model_copy(update={"profile": profile}), settings.endpoint)
    comments, motions = (rows(options.split)[: options.count] for rows in (corpora.comments, corpora.motions))
    print(blind.rate("comments refused", [is_refused(screen, models, row["text"]) for row in comments]))
    refused = [is_refused(screen_motion, models, row["motion"], row["slide"]) for row in motions]
    print(blind.rate("motions refused", refused))
    print(f"{models.writer.usage.calls} questions to the language model")


if __name__ == "__main__":
    main()
