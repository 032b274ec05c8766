"""python -m training.train [--epochs N] [--keep FILE]

Trains the translator's two networks on the pairs. It needs PyTorch and the matching models.
"""

from __future__ import annotations

import argparse
import os
import random
import shelve
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from multiprocessing import get_context
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from planproof.models.encoders import Deberta
from planproof.models.scoring import ENTAILMENT, folder_of
from planproof.translate.trained.hearing import WEIGHTS
from planproof.translate.trained.network import DEPTHS, MOST_STEPS, piece_table
from training import pairs
from training.examples import Example, example, with_runs_joined
from training.network import Network
from training.saving import save

BATCH = 48
RATE = 1e-3


def states_of(examples: Sequence[Example], file: Path) -> dict[str, Tensor]:
    """DeBERTa is not trained, so it reads each text once."""
    with shelve.open(str(file)) as kept:
        new = list(
            {e.wording.text: e.wording for e in examples if e.wording.text not in kept}.items()
        )
        texts = [(text, wording.spans) for text, wording in new]
        for at, states in Deberta(folder_of(ENTAILMENT)).word_states(texts, DEPTHS):
            kept[texts[at][0]] = states.astype(np.float16)
        wanted = {one.wording.text for one in examples}
        return {text: torch.from_numpy(kept[text]) for text in wanted if text in kept}


def batches(examples: Sequence[Example], chance: random.Random) -> list[Sequence[Example]]:
    """Of like length, so that little is padding."""
    order = sorted(
        examples, key=lambda e: len(e.wording.spans) + len(e.turns) / 2 + chance.random() * 4
    )
    found = [order[at : at + BATCH] for at in range(0, len(order), BATCH)]
    return chance.sample(found, len(found))


class Trainer:
    def __init__(self, keywords: list[str], states: dict[str, Tensor], seed: int) -> None:
        torch.manual_seed(seed)
        self.network, self.chance = Network(len(keywords)), random.Random(seed)
        self.keywords, self.states = {word: n for n, word in enumerate(keywords)}, states

    def loss(self, batch: Sequence[Example]) -> tuple[Tensor, int]:
        """With the number of sentences whose every turn is right."""
        wanted = [list(self._choices(one)) for one in batch]
        marks = _padded([one.marks for one in batch], -1)
        heard, odds = self.network(
            pad_sequence([self.states[one.wording.text] for one in batch], True).float(),
            _padded([one.hints(self.chance) for one in batch]).float(),
            real := marks[..., 0] >= 0,
            _padded([piece_table(one.wording) for one in batch], -1),
            _padded([[0, *(turn[0] for turn in turns[:-1])] for turns in wanted]),
        )
        right = np.zeros(odds.shape, bool)
        for row, turns in enumerate(wanted):
            for at, turn in enumerate(turns):
                right[row, at, turn] = True
            right[row, len(turns) :] = True
        wrong = torch.from_numpy(~right)
        written = odds.logsumexp(-1) - odds.masked_fill(wrong, -1e9).logsumexp(-1)
        marked = functional.binary_cross_entropy_with_logits(
            heard[real], marks[real].float(), reduction="sum"
        )
        exact = ~wrong.gather(-1, odds.argmax(-1, keepdim=True))[..., 0].any(-1)
        return (written.sum() + marked / 3) / BATCH, int(exact.sum())

    def _choices(self, one: Example) -> Iterator[list[int]]:
        for turn in one.turns:
            count = len(self.keywords)
            yield [self.keywords[turn]] if isinstance(turn, str) else [count + at for at in turn]

    def train(self, taught: Sequence[Example], kept_back: Sequence[Example], epochs: int) -> None:
        weights = list(self.network.parameters())
        optimiser = torch.optim.AdamW(weights, RATE, (0.9, 0.98), weight_decay=0.1, fused=True)
        steps = epochs * -(-len(taught) // BATCH)
        pace = torch.optim.lr_scheduler.LambdaLR(optimiser, lambda n: min(n / 200, 1 - n / steps))
        started = time.monotonic()
        for epoch in range(1, epochs + 1):
            self.network.train()
            right = 0
            for batch in batches(taught, self.chance):
                loss, exact = self.loss(batch)
                loss.backward()
                torch.nn.utils.clip_grad_norm_(weights, 1)
                optimiser.step()
                optimiser.zero_grad()
                pace.step()
                right += exact
            self.network.eval()
            with torch.no_grad():
                tried = [self.loss(batch) for batch in batches(kept_back, self.chance)]
            print(
                f"epoch {epoch}, {time.monotonic() - started:.0f} s: "
                f"exact {right / len(taught):.1%}; "
                f"kept back {sum(exact for _, exact in tried) / len(kept_back):.1%}, "
                f"loss {sum(loss for loss, _ in tried) * BATCH / len(kept_back):.2f}",
                flush=True,
            )


def _padded(rows: Sequence[Sequence[object]], filler: int = 0) -> Tensor:
    return pad_sequence([torch.from_numpy(np.array(row, np.int64)) for row in rows], True, filler)


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("--epochs", type=int, default=5)
    parser.add_argument("--keep", type=Path, help="a file that keeps DeBERTa's states between runs")
    given, every = parser.parse_args(), list(pairs.read())
    own = [pair for pair in every if not pair.is_kept_back]
    taught = list(filter(None, map(example, [*own, *pairs.varied(own)])))
    kept_back = list(filter(None, (example(pair) for pair in every if pair.is_kept_back)))
    examples, keywords = with_runs_joined([*taught, *kept_back])
    with tempfile.TemporaryDirectory() as folder:
        states = states_of(examples, given.keep or Path(folder, "states"))
    taught, kept_back = (
        [one for one in part if one.wording.text in states and len(one.turns) < MOST_STEPS]
        for part in (examples[: len(taught)], examples[len(taught) :])
    )
    print(f"{len(every)} pairs: {len(taught)} examples taught, {len(kept_back)} kept back")

    def train(seed: int, file: Path) -> None:
        torch.set_num_threads(max(1, (os.cpu_count() or 1) // len(WEIGHTS)))
        trainer = Trainer(keywords, states, seed)
        trainer.train(taught, kept_back, given.epochs)
        save(trainer.network, file, keywords=np.array(keywords))

    # Forked, so that they share the states.
    workers = [get_context("fork").Process(target=train, args=one) for one in enumerate(WEIGHTS)]
    for worker in workers:
        worker.start()
    for worker in workers:
        worker.join()
    sys.exit(any(worker.exitcode for worker in workers))


if __name__ == "__main__":
    main()
