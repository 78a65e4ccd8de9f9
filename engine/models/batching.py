"""Running a model over many texts with little padding."""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

Item = TypeVar("Item")
Output = TypeVar("Output")


def in_batches(items: Sequence[Item], size: int, run: Callable[[list[Item]], Iterable[Output]]) -> list[Output]:
    """`run` over batches of similar length, with the outputs back in the order of `items`."""
    order = sorted(range(len(items)), key=lambda index: len(str(items[index])))
    outputs: dict[int, Output] = {}
    for start in range(0, len(order), size):
        batch = order[start : start + size]
        outputs.update(zip(batch, run([items[index] for index in batch]), strict=True))
    return [outputs[index] for index in range(len(items))]
