"""Each model's own speed on the configured device, and what the language model gains from serving members together.

    python -m scripts.benchmarks.back_end [--rounds 5] [--members 8]

The prompts are on the library's motions, and no two calls in a row are alike. Each figure is a median.
"""

import argparse
import statistics
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import cycle

import torch

from bot.config import load_settings
from engine import library, ticket
from engine.guards.hatred import is_abusive
from engine.models.language.interface import CutOff, Prompt
from engine.models.registry import Models

LIMITS = (56, 44, 30, 24)  # tokens: answers in a batch differ in length
TEMPERATURES = (0.0, 0.0, 0.7)  # second tries are sampled


class Trials:
    def __init__(self, models: Models) -> None:
        self.models, self.writer = models, models.writer
        self._motions = cycle(topic.motion for topic in library.topics().values())

    def draft(self, limit: int = LIMITS[0], temperature: float = 0.0, seed: int = 0) -> Prompt:
        request = {"role": "user", "content": f"Write a short speech for this motion: {next(self._motions)}"}
        return Prompt((request,), max_tokens=limit, temperature=temperature, seed=seed)

    def embed(self) -> None:
        self.models.encoder.embed([next(self._motions)])

    def classify(self) -> None:
        self.models.classifiers.stances([(next(self._motions), next(self._motions))])

    def ask(self) -> None:
        is_abusive(self.models, next(self._motions))

    def write(self, prompt: Prompt | None = None) -> None:
        with suppress(CutOff):
            list(self.writer.stream(prompt or self.draft()))

    def tokens_a_second(self, members: int, at_once: int) -> float:
        drafts = [
            self.draft(limit, temperature, member)
            for member, limit, temperature in zip(range(members), cycle(LIMITS), cycle(TEMPERATURES))
        ]
        before = self.writer.usage.tokens_written
        with ThreadPoolExecutor(at_once) as threads:
            taken = seconds(lambda: list(threads.map(self.write, drafts)))
        return (self.writer.usage.tokens_written - before) / taken

    def ask_during_idle_work(self) -> float:
        def idle() -> None:
            with ticket.held(held):
                self.write()

        held = ticket.Ticket(ticket.Urgency.BACKGROUND)
        with ThreadPoolExecutor(1) as thread:
            work = thread.submit(idle)
            while held.stage < ticket.Stage.WRITING and not work.done():
                time.sleep(0.01)
            taken = seconds(self.ask)
            work.result()
        return taken


def seconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--members", type=int, default=8)
    options, trials = parser.parse_args(), Trials(Models(load_settings().models))
    on_cuda = trials.models.device.type == "cuda"
    print(f"{torch.cuda.get_device_name() if on_cuda else trials.models.device}, PyTorch {torch.__version__}")

    def median(measure: Callable[[], float]) -> float:
        measure()  # loads the model
        return statistics.median(measure() for _ in range(options.rounds))

    for name, measure in {
        "An embedding": lambda: seconds(trials.embed),
        "A classifier's verdict": lambda: seconds(trials.classify),
        "A yes-or-no question": lambda: seconds(trials.ask),
        "The same while idle work is writing": trials.ask_during_idle_work,
        f"A draft of up to {LIMITS[0]} tokens": lambda: seconds(trials.write),
    }.items():
        print(f"{name}: {1000 * median(measure):.0f} ms", flush=True)
    alone = median(lambda: trials.tokens_a_second(options.members, 1))
    together = median(lambda: trials.tokens_a_second(options.members, options.members))
    print(f"Tokens written a second, reading included: {alone:.0f} for one member at a time")
    print(f"For {options.members} members at once: {together:.0f}, which is {together / alone:.1f} times as many")
    if on_cuda:
        print(f"Peak memory that PyTorch held on the GPU: {torch.cuda.max_memory_reserved() / 2**30:.1f} GB")


if __name__ == "__main__":
    main()
