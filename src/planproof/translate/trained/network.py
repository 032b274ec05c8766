"""The trained layers, in numpy. `training/network.py` has the same ones in PyTorch.

They sit on the matcher's DeBERTa, which is left as it is. An encoder marks the words that are only
chatter, and a decoder writes a rule sentence from keywords and the pieces of the rule itself.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from planproof.models.encoders import Array, dense, gelu, norm, softmax, unpacked
from planproof.translate.trained.wording import KINDS, Wording

DEPTHS = (0, 3, 5)
HEADS = 8
LAYERS = 2
MOST_STEPS = 40
# The first keyword. It also opens every sentence.
END = ""
_BEAM = 8
_HOPELESS = -7.0


class Heard(NamedTuple):
    # For each word, the chance that it is chatter.
    chatter: list[float]
    # Texts that should be rule sentences, the likeliest first, with their chances.
    sentences: list[tuple[str, float]]


def piece_table(wording: Wording) -> list[tuple[int, int, int]]:
    return [(KINDS.index(p.kind) * 2 + p.inside, p.first, p.last) for p in wording.pieces]


@cache
def loaded(file: Path) -> Network:
    return Network(file)


class Network:
    def __init__(self, file: Path) -> None:
        saved = unpacked(file)
        self._keywords: list[str] = saved.pop("keywords").tolist()
        self._weights: dict[str, Array] = saved

    def hear(self, wording: Wording, states: Array, hints: Sequence[Sequence[bool]]) -> Heard:
        words = self._dense(states, "states") + self._dense(np.array(hints, np.float32), "hints")
        words += self._weights["places.weight"][: len(words)]
        for layer in range(LAYERS):
            words += self._attend(words, f"encoder.{layer}.own")
            words += self._widen(words, f"encoder.{layer}.wide")
        words = self._norm(words, "encoded")
        chatter, used = 1 / (1 + np.exp(-self._dense(words, "marks").T))
        kinds, firsts, lasts = np.array(piece_table(wording)).T
        pieces = self._dense(np.concatenate([words[firsts], words[lasts]], -1), "pieces")
        pieces = self._norm(pieces + self._weights["kinds.weight"][kinds], "pieced")
        chances: dict[str, float] = {}
        for steps, score in self._search(words, pieces):
            # The decoder's commonest fault is to leave out a word that the encoder knows to matter.
            missed = np.delete(used, self._used(steps, wording))
            chance = np.exp(score) * np.sqrt(1 - missed[missed > 0.5]).prod()
            text = self._spelt(steps, wording)
            chances[text] = chances.get(text, 0) + float(chance)
        return Heard(chatter.tolist(), sorted(chances.items(), key=lambda one: -one[1]))

    def _used(self, steps: Sequence[int], wording: Wording) -> list[int]:
        count = len(self._keywords)
        copied = {wording.pieces[step - count].text.lower() for step in steps if step >= count}
        alike = (piece for piece in wording.pieces if piece.text.lower() in copied)
        return [at for piece in alike for at in range(piece.first, piece.last + 1)]

    def _search(self, words: Array, pieces: Array) -> list[tuple[list[int], float]]:
        inputs = np.concatenate([self._weights["keywords.weight"], pieces])
        pointers = self._dense(pieces, "pointers") / pieces.shape[-1] ** 0.5
        done: list[tuple[list[int], float]] = []
        paths, scores = np.zeros((1, 1), int), np.zeros(1)
        while len(paths) and paths.shape[1] < MOST_STEPS:
            state = inputs[paths] + self._weights["turns.weight"][: paths.shape[1]]
            for layer in range(LAYERS):
                state += self._attend(state, f"decoder.{layer}.own", causal=True)
                state += self._attend(state, f"decoder.{layer}.words", words)
                state += self._widen(state, f"decoder.{layer}.wide")
            last = self._norm(state[:, -1], "decoded")
            odds = np.concatenate([self._dense(last, "choice"), last @ pointers.T], -1)
            odds = scores[:, None] + odds - np.logaddexp.reduce(odds, -1, keepdims=True)
            best = np.argsort(-odds, axis=None)[:_BEAM]
            rows, steps = np.unravel_index(best[odds.flat[best] > _HOPELESS], odds.shape)
            paths, scores, ended = np.c_[paths[rows], steps], odds[rows, steps], steps == 0
            done += zip(paths[ended, 1:-1].tolist(), scores[ended].tolist(), strict=True)
            paths, scores = paths[~ended], scores[~ended]
        return done

    def _spelt(self, steps: Sequence[int], wording: Wording) -> str:
        parts, phrase = [], []
        for step in (*steps, 0):
            piece = None if (at := step - len(self._keywords)) < 0 else wording.pieces[at]
            if piece and piece.kind == "word":
                phrase.append(piece.first)
                continue
            if phrase:
                parts.append(f'"{wording.phrase(phrase)}"')
            parts.append(piece.text if piece else self._keywords[step])
            phrase = []
        return " ".join(parts).strip()

    def _attend(
        self, state: Array, name: str, over: Array | None = None, causal: bool = False
    ) -> Array:
        state = self._norm(state, f"{name}.norm")
        over = state if over is None else over
        query, key, value = (
            self._dense(one, f"{name}.{part}").reshape(*one.shape[:-1], HEADS, -1).swapaxes(-2, -3)
            for one, part in ((state, "query"), (over, "key"), (over, "value"))
        )
        scores = query @ key.mT / query.shape[-1] ** 0.5
        if causal:
            scores += np.triu(np.full(scores.shape[-2:], -1e9, np.float32), 1)
        seen = (softmax(scores) @ value).swapaxes(-2, -3)
        return self._dense(seen.reshape(state.shape), f"{name}.out")

    def _widen(self, state: Array, name: str) -> Array:
        inner = self._dense(self._norm(state, f"{name}.norm"), f"{name}.up")
        return self._dense(gelu(inner), f"{name}.down")

    def _dense(self, state: Array, name: str) -> Array:
        return dense(state, self._weights, name)

    def _norm(self, state: Array, name: str) -> Array:
        return norm(state, self._weights, name, 1e-5)
