"""The trained layers, in numpy. `training/matcher/network.py` has the same ones in PyTorch.

Each pair is judged alone, and then again beside the phrase's best step and the steps like its own.
"""

from __future__ import annotations

from functools import cache
from pathlib import Path

import numpy as np

from planproof.match.trained.inputs import Inputs, unit
from planproof.models.encoders import Array, dense, gelu, softmax, unpacked

HEADS = 4


@cache
def loaded(file: Path) -> Network:
    return Network(file)


class Network:
    def __init__(self, file: Path) -> None:
        self._weights: dict[str, Array] = unpacked(file)
        self.centre = self._weights["centre"]

    def odds(self, given: Inputs) -> Array:
        """The log-odds that each phrase means each step."""
        shape = given.pairs.shape[:2]
        wanted, parts = self._meaning(given.phrases, "phrase"), [given.pairs]
        for texts in given.titles, given.details:
            cosines = np.einsum("phd,shd->psh", wanted, self._meaning(texts, "step"))
            parts += [8 * cosines, 4 * cosines.sum(-1, keepdims=True)]
        parts.append(self._dense(given.phrases, "phrase_kind")[:, None])
        parts.append(self._dense(given.titles, "step_kind")[None])
        state = gelu(self._dense(_joined(parts, shape), "pair"))
        state += gelu(self._dense(state, "deeper"))
        alone = self._dense(state, "alone")[..., 0]
        shares = softmax(alone)
        neighbours = softmax(8 * given.alike - 1e4 * np.eye(shape[1], dtype=np.float32))
        behind = np.maximum(alone - alone.max(-1, keepdims=True), -8)
        context = [
            state,
            shares[:, None] @ state,
            state.mean(1, keepdims=True),
            neighbours @ state,
            np.stack([3 * shares, behind / 4, 3 * shares @ given.alike], -1),
        ]
        beside = gelu(self._dense(_joined(context, shape), "beside"))
        return alone + self._dense(beside, "again")[..., 0]

    def _meaning(self, texts: Array, name: str) -> Array:
        both = self._dense(texts, "both") + self._dense(texts, name)
        return unit(both).reshape(len(texts), HEADS, -1)

    def _dense(self, state: Array, name: str) -> Array:
        return dense(state, self._weights, name)


def _joined(parts: list[Array], shape: tuple[int, ...]) -> Array:
    return np.concatenate([np.broadcast_to(one, (*shape, one.shape[-1])) for one in parts], -1)
