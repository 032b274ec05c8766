"""python -m training.matcher.train [--epochs N] [--keep FILE]

Trains the matcher's network on the labelled plans. It needs PyTorch and the matching models.
Afterwards run `python -m benchmarks.matching --fit`.
"""

from __future__ import annotations

import argparse
import random
import shelve
import tempfile
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from planproof.match.matcher import Steps
from planproof.match.trained.inputs import DEPTHS, inputs, texts_of
from planproof.match.trained.leanings import WEIGHTS
from planproof.models.encoders import Array, MpNet
from planproof.models.scoring import SIMILARITY, folder_of
from training.matcher import plans
from training.matcher.network import Network
from training.saving import save

BATCH = 8
RATE = 1e-3
# Of the network's three opinions.
WORTH = (1, 0.3, 0.3)
EITHER = -1

Example = list[Tensor]
"""The inputs, a mark for each step that is no padding, and the labels."""


def states_of(texts: set[str], file: Path) -> dict[str, Array]:
    """The encoder is not trained, so it reads each text once."""
    with shelve.open(str(file)) as kept:
        new = sorted(text for text in texts if text not in kept)
        for at, states in MpNet(folder_of(SIMILARITY)).token_states(new, DEPTHS):
            kept[new[at]] = states.astype(np.float16)
        return {text: kept[text] for text in sorted(texts)}


def example(one: plans.Labelled, steps: Steps, states: dict[str, Array], centre: Array) -> Example:
    said = ([one.label(phrase, group.ids[0]) for group in steps.groups] for phrase in one.meant)
    labels = [[EITHER if label is None else label for label in row] for row in said]
    arrays = *inputs(steps, list(one.meant), states, centre), np.ones(len(steps.groups)), labels
    return [torch.from_numpy(np.array(own, np.float32)) for own in arrays]


def stacked(batch: Sequence[Example]) -> Example:
    *parts, labels = zip(*batch, strict=True)
    return [*(_padded(part, 0) for part in parts), _padded(labels, EITHER)]


def _padded(tensors: Sequence[Tensor], filler: int) -> Tensor:
    whole = torch.full((len(tensors), *np.max([own.shape for own in tensors], 0)), float(filler))
    for at, own in enumerate(tensors):
        whole[(at, *map(slice, own.shape))] = own
    return whole


def losses(network: Network, batch: Sequence[Example]) -> list[Tensor]:
    *given, labels = stacked(batch)
    sure = labels != EITHER
    return [
        functional.binary_cross_entropy_with_logits(odds[sure], labels[sure])
        for odds in network(*given)
    ]


def train(taught: list[Example], kept_back: list[Example], epochs: int) -> Network:
    torch.manual_seed(0)
    network, chance = Network(taught[0][3].shape[-1]), random.Random(0)
    optimiser = torch.optim.AdamW(network.parameters(), RATE, weight_decay=0.1, fused=True)
    steps = epochs * -(-len(taught) // BATCH)
    pace = torch.optim.lr_scheduler.LambdaLR(optimiser, lambda n: min(n / 30, 1 - n / steps))
    for epoch in range(1, epochs + 1):
        network.train()
        chance.shuffle(taught)
        for at in range(0, len(taught), BATCH):
            found = losses(network, taught[at : at + BATCH])
            sum(worth * loss for worth, loss in zip(WORTH, found, strict=True)).backward()
            torch.nn.utils.clip_grad_norm_(network.parameters(), 1)
            optimiser.step()
            optimiser.zero_grad()
            pace.step()
        with torch.no_grad():
            print(f"epoch {epoch}: loss {losses(network.eval(), kept_back)[0]:.4f}", flush=True)
    return network


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("--epochs", type=int, default=3)
    parser.add_argument("--keep", type=Path, help="a file that keeps the encoder's states")
    given, every = parser.parse_args(), list(plans.read())
    # A plan's name would tell the word matcher more than a file's name does.
    read = [(one, Steps(replace(one.plan, name="plan"), list(one.meant))) for one in every]
    texts = {text for one, steps in read for own in texts_of(steps, [*one.meant]) for text in own}
    with tempfile.TemporaryDirectory() as folder:
        states = states_of(texts, given.keep or Path(folder, "states"))
    tokens = np.concatenate([own[1:-1] for own in list(states.values())[::10]])
    centre = tokens.mean(0, dtype=np.float32)
    taught, kept_back = (
        [example(one, steps, states, centre) for one, steps in read if one.is_kept_back == wanted]
        for wanted in (False, True)
    )
    print(f"{len(taught)} plans taught, {len(kept_back)} kept back")
    save(train(taught, kept_back, given.epochs), WEIGHTS, centre=centre)


if __name__ == "__main__":
    main()
