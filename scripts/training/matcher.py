"""Training the matcher on made-up sets, drawn from the sets whose texts are labelled."""

import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy, binary_cross_entropy_with_logits

from engine import library
from engine.frames.matching import Comparison, EncodedSentence, Matcher, profile
from engine.frames.open import heading
from engine.frames.word_vectors import Sentence, read
from engine.models.registry import Models
from scripts.training import framed
from scripts.training.fitting import SEED
from scripts.training.framed import Framed, Task

EPISODES = 500
EPOCHS = 4
QUERIES = 16
STRANGERS = 4
SHOTS = (0, 0, 1, 3, 5, 5, 10, 20)
WORD_LOSS = 2.0
CUE_WEIGHT = 3.0
Readings = Mapping[str, Sentence]


@dataclass(frozen=True)
class Batch:
    """`words` has a class for each word: 0 for no frame, -1 for unknown. `evoked` has a row for each text."""

    inputs: Tensor
    owners: Tensor
    words: Tensor
    evoked: Tensor


def tasks() -> dict[str, Task]:
    """A task for each built-in set."""
    sets = library.framesets()
    extra = {topic: framed.aac(topic, "train") for topic in library.TRAINED_TOPICS} | {
        "general": framed.general_arguments()
    }
    return {name: Task(sets[name].frames, framed.written(name) + extra.get(name, [])) for name in sets}


def read_all(models: Models, all_tasks: Sequence[Task]) -> dict[str, Sentence]:
    texts = [item.text for task in all_tasks for item in task.texts] + [item.text for item in framed.frameless()]
    texts = list(dict.fromkeys(texts + [heading(frame) for task in all_tasks for frame in task.frames]))
    return dict(zip(texts, read(models.encoder, texts), strict=True))


def word_frames(item: Framed, sentence: Sentence) -> list[str]:
    return [
        "" if small else next((frame for start, end, frame in item.cues or () if start <= word < end), "")
        for (word, _), small in zip(sentence.words, sentence.small, strict=True)
    ]


def batch_of(items: Sequence[Framed], readings: Readings, frames: Sequence[str], inputs: Tensor) -> Batch:
    classes = {frame: number for number, frame in enumerate(frames, 1)}
    words = [
        classes.get(frame, 0) if item.cues is not None or not item.frames & classes.keys() else -1
        for item in items
        for frame in word_frames(item, readings[item.text])
    ]
    owners = [number for number, item in enumerate(items) for _ in readings[item.text].words]
    evoked = [[float(frame in item.frames) for frame in frames] for item in items]
    return Batch(inputs, torch.tensor(owners), torch.tensor(words), torch.tensor(evoked))


def loss(logits: Tensor, batch: Batch) -> Tensor:
    """A frame's peak is trained as the chance that the text evokes it. Marked words give spans their width."""
    logs = logits.log_softmax(-1)
    index = batch.owners[:, None].expand(-1, logs.shape[1] - 1)
    peaks = torch.zeros_like(batch.evoked).scatter_reduce(0, index, logs[:, 1:].exp(), "amax")
    of_texts = binary_cross_entropy(peaks.clamp(1e-5, 1 - 1e-5), batch.evoked, reduction="sum")
    known = batch.words >= 0
    weights = torch.where(batch.words[known] > 0, CUE_WEIGHT, 1.0)
    of_words = -(logs[known].gather(1, batch.words[known, None]).squeeze(1) * weights).sum()
    return of_texts / len(batch.evoked) + WORD_LOSS * of_words / len(logs)


def fit_cues(matcher: Matcher, all_tasks: Sequence[Task], readings: Readings) -> None:
    """The centre and the detector of a reason's words, from the texts whose words are marked."""
    marked = [item for task in all_tasks for item in task.texts if item.cues is not None] + framed.frameless()
    states = torch.cat([torch.from_numpy(readings[item.text].states) for item in marked])
    matcher.centre.copy_(states.mean(0))
    states -= matcher.centre
    is_cue = torch.tensor([float(bool(frame)) for item in marked for frame in word_frames(item, readings[item.text])])
    optimiser = torch.optim.AdamW(matcher.cue.parameters(), lr=2e-3, weight_decay=0.5)
    for _ in range(4):
        for rows in torch.randperm(len(states)).split(512):
            optimiser.zero_grad()
            logits = matcher.cue(states[rows, 1:].flatten(1)).squeeze(1)
            torch.autograd.backward(binary_cross_entropy_with_logits(logits, is_cue[rows]))
            optimiser.step()


def episode(
    task: Task,
    strangers: Sequence[Framed],
    passages: Mapping[str, EncodedSentence],
    readings: Readings,
    rng: random.Random,
) -> Batch:
    """A set as a moderator might make it, from some of a task's frames, and texts to tag with it."""
    size = len(task.frames) if rng.random() < 0.6 else rng.randint(1, len(task.frames))
    frames = rng.sample(task.frames, size)
    # Half are drawn by frame, so that rare frames and short texts have their say.
    by_frame = {frame.id: [item for item in task.texts if frame.id in item.frames] for frame in frames}
    queries = rng.sample(task.texts, min(QUERIES // 2, len(task.texts)))
    queries += [rng.choice(by_frame[rng.choice(frames).id]) for _ in range(QUERIES // 2)] + rng.sample(
        strangers, STRANGERS
    )
    asked = {item.text for item in queries}
    shots, uneven = rng.choice(SHOTS), rng.random() < 0.25
    profiles = []
    for frame in frames:
        spare = [item.text for item in by_frame[frame.id] if item.text not in asked]
        examples = rng.sample(spare, min(len(spare), rng.choice(SHOTS) if uneven else shots))
        profiles.append(profile(passages[heading(frame)], [passages[text] for text in examples]))
    features = Comparison(profiles).features([passages[item.text] for item in queries])
    return batch_of(queries, readings, [frame.id for frame in frames], features)


def train(all_tasks: Sequence[Task], readings: Readings) -> Matcher:
    torch.manual_seed(SEED)
    rng = random.Random(SEED)
    matcher = Matcher()
    fit_cues(matcher, all_tasks, readings)
    passages = {text: matcher.passage(sentence) for text, sentence in readings.items()}
    strangers = framed.frameless()
    drawn = rng.choices(all_tasks, [min(len(task.texts), 1000) for task in all_tasks], k=EPISODES)
    episodes = [episode(task, strangers, passages, readings, rng) for task in drawn]
    optimiser = torch.optim.AdamW(matcher.scorer.parameters(), lr=1e-2)
    schedule = torch.optim.lr_scheduler.LinearLR(optimiser, 1, 0.01, EPOCHS * EPISODES)
    for _ in range(EPOCHS):
        for batch in rng.sample(episodes, len(episodes)):
            optimiser.zero_grad()
            torch.autograd.backward(loss(matcher(batch.inputs), batch))
            optimiser.step()
            schedule.step()
    return matcher.eval().requires_grad_(False)
