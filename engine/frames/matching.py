"""How well each word of a sentence matches each frame of a set that no model was trained on.

A frame is known only by its name, description and examples. The small networks here were trained on other sets, and
know no frame: they find the words that carry a reason, and weigh the kinds of likeness against each other.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn.functional import normalize

from engine.frames.word_vectors import Sentence

WIDTH = 384
KEY_WORDS = 8  # kept of each description and example
CLOSEST_WORDS = 3  # of those, the ones that single words are compared with
DESCRIPTION_PULL = 8.0  # how strongly a description picks out, in an example, the words that are about it
DESCRIPTION_WEIGHT = 3.0  # in examples
RIDGE = 1.5  # the regression's penalty
LIKENESSES = 10  # the ways in which `Comparison.features` compares a word with a frame
FEATURES = 3 * LIKENESSES + 5
HIDDEN = 32
STOP_WORD_LOGIT = -12.0  # a stop word is never part of a reason


@dataclass(frozen=True, eq=False)
class EncodedSentence:
    """One sentence as the matcher sees it. Every vector has unit length."""

    cues: Tensor  # each word's log odds of being part of a reason
    spellings: Tensor  # each word, out of context
    meanings: Tensor  # each word, in context
    gist: Tensor  # the words of the reason together
    vector: Tensor  # the whole sentence


@dataclass(frozen=True, eq=False)
class Profile:
    """One frame's key words. In each field, row 0 is its name and description and the rest are its examples."""

    weights: Tensor
    spellings: Tensor
    meanings: Tensor
    vectors: Tensor

    def gists(self, weights: Tensor) -> Tensor:
        return normalize((weights[..., None] * self.meanings).sum(1))


class Matcher(nn.Module):
    centre: Tensor

    def __init__(self) -> None:
        super().__init__()
        self.register_buffer("centre", torch.zeros(3, WIDTH))
        self.cue = nn.Linear(2 * WIDTH, 1)
        self.scorer = nn.Sequential(nn.Linear(FEATURES, HIDDEN), nn.GELU(), nn.Linear(HIDDEN, 1))

    @torch.no_grad()
    def passage(self, sentence: Sentence) -> EncodedSentence:
        states = torch.from_numpy(sentence.states) - self.centre
        cues = self.cue(states[:, 1:].flatten(1)).squeeze(1).masked_fill(torch.tensor(sentence.small), STOP_WORD_LOGIT)
        meanings = normalize(states[:, 2])
        gist = normalize(cues.sigmoid().square() @ meanings, dim=0)
        return EncodedSentence(cues, normalize(states[:, 0]), meanings, gist, torch.from_numpy(sentence.vector))

    def forward(self, features: Tensor) -> Tensor:
        """For each word, the logits of "no frame" and then of each frame. The scorer corrects the word's cue."""
        return nn.functional.pad(self.scorer(features).squeeze(-1) + features[..., 3 * LIKENESSES], (1, 0))


def profile(description: EncodedSentence, examples: Sequence[EncodedSentence]) -> Profile:
    passages = [description, *examples]
    # A text with fewer words than are kept repeats them.
    keys = [(passage, passage.cues.argsort(descending=True).repeat(KEY_WORDS)[:KEY_WORDS]) for passage in passages]
    return Profile(
        torch.stack([passage.cues[key].sigmoid() for passage, key in keys]),
        torch.stack([passage.spellings[key] for passage, key in keys]),
        torch.stack([passage.meanings[key] for passage, key in keys]),
        torch.stack([passage.vector for passage in passages]),
    )


def ridge(groups: Sequence[Tensor]) -> Tensor:
    """A column for each group that scores its rows near 1 and the others' near 0, ignoring what they all share."""
    rows = torch.cat(list(groups))
    targets = torch.block_diag(*(torch.ones(len(group), 1) for group in groups))
    # Every frame counts the same, however many examples it has.
    shares = [torch.tensor([DESCRIPTION_WEIGHT] + [1.0] * (len(group) - 1)) for group in groups]
    weighted = (
        rows.T * torch.cat([share / share.sum() for share in shares]) * (len(rows) / len(groups) + DESCRIPTION_WEIGHT)
    )
    solved: Tensor = torch.linalg.solve(weighted @ rows + RIDGE * torch.eye(WIDTH), weighted @ targets)
    return solved


class Comparison:
    """The frames of one set, ready to have sentences compared with them."""

    def __init__(self, profiles: Sequence[Profile]) -> None:
        described = torch.stack([frame.gists(frame.weights)[0] for frame in profiles])
        # What all the descriptions share is the topic, which tells no frame from another.
        distinctive = normalize(described - described.sum(0) / (len(profiles) + 1))
        gists, self.meanings, self.spellings = [], [], []
        for frame, direction in zip(profiles, distinctive, strict=True):
            weights = frame.weights * (DESCRIPTION_PULL * frame.meanings @ direction).exp()
            weights[0] = frame.weights[0]
            gists.append(frame.gists(weights))
            closest = torch.arange(len(weights))[:, None], weights.topk(CLOSEST_WORDS).indices
            self.meanings.append(frame.meanings[closest].flatten(0, 1))
            self.spellings.append(frame.spellings[closest].flatten(0, 1))
        self.name_spellings = [frame.spellings[0].clone() for frame in profiles]
        self.by_gist = ridge(gists)
        self.by_vector = ridge([frame.vectors for frame in profiles])
        self.described = described.T
        self.described_whole = torch.stack([frame.vectors[0] for frame in profiles]).T
        self.typical = normalize(torch.stack([rows.mean(0) for rows in gists])).T
        self.sizes = torch.tensor([float(len(rows)) for rows in gists]).log()

    def features(self, passages: Sequence[EncodedSentence]) -> Tensor:
        """The shape is (all the passages' words, frames, FEATURES)."""
        lengths = torch.tensor([len(passage.cues) for passage in passages])
        cues = torch.cat([passage.cues for passage in passages])
        spellings = torch.cat([passage.spellings for passage in passages])
        meanings = torch.cat([passage.meanings for passage in passages])
        gists = torch.stack([passage.gist for passage in passages])
        vectors = torch.stack([passage.vector for passage in passages])
        of_words = [
            meanings @ self.by_gist,
            meanings @ self.described,
            meanings @ self.typical,
            _nearest(meanings, self.meanings),
            _nearest(spellings, self.spellings),
            _nearest(spellings, self.name_spellings),
        ]
        of_sentences = [
            gists @ self.by_gist,
            gists @ self.described,
            vectors @ self.by_vector,
            vectors @ self.described_whole,
        ]
        likeness = 4 * torch.stack(of_words + [scores.repeat_interleave(lengths, 0) for scores in of_sentences], -1)
        strongest = torch.stack([passage.cues.max() for passage in passages]).repeat_interleave(lengths)
        length = lengths.log().repeat_interleave(lengths) - 3
        context = torch.broadcast_tensors(
            cues[:, None] / 2, strongest[:, None], length[:, None], self.sizes[None], torch.tensor(1 / len(self.sizes))
        )
        relative = [likeness - likeness.mean(1, keepdim=True), likeness - likeness.amax(1, keepdim=True)]
        return torch.cat([likeness, *relative, torch.stack(context, -1)], -1)


def _nearest(words: Tensor, groups: Sequence[Tensor]) -> Tensor:
    return torch.stack([(words @ group.T).amax(1) for group in groups], 1)


class GeneralHead(nn.Module):
    """Tags the frames of `general`, which it was trained on."""

    def __init__(self, frames: int) -> None:
        super().__init__()
        self.layers = nn.Sequential(nn.Dropout(0.4), nn.Linear(4 * WIDTH, 96), nn.GELU(), nn.Linear(96, frames))

    @staticmethod
    def inputs(passage: EncodedSentence) -> Tensor:
        whole = torch.cat([passage.gist, passage.vector]).expand(len(passage.cues), -1)
        return torch.cat([passage.cues[:, None], 8 * torch.cat([passage.meanings, passage.spellings, whole], 1)], 1)

    def forward(self, inputs: Tensor) -> Tensor:
        return nn.functional.pad(self.layers(inputs[:, 1:]) + inputs[:, :1], (1, 0))
