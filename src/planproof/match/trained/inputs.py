"""What the network is told about a phrase and a plan's steps, in training and in use."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from planproof.match.evidence import find
from planproof.match.findings import Finding
from planproof.match.groups import Group
from planproof.match.matcher import Steps
from planproof.match.phrases import Phrase
from planproof.match.titles import read_title
from planproof.match.worded import by_words
from planproof.models.encoders import Array

DEPTHS = (4, 8, 12)
_WORDED = (
    "words shared",
    "words near",
    "all words",
    "many words",
    "lacks a detail",
    "category",
    "ingredient",
)


class Inputs(NamedTuple):
    # Whole texts, by the deeper layers. A step with no details has zeros for them.
    phrases: Array
    titles: Array
    details: Array
    # For each phrase and step: how near their tokens come, and what the word matcher found.
    pairs: Array
    # How alike each two steps are.
    alike: Array


class _Texts(NamedTuple):
    whole: Array
    # Padded with zeros; `real` marks the rest.
    tokens: Array
    real: Array


def texts_of(steps: Steps, phrases: Sequence[str]) -> tuple[list[str], list[str], list[str]]:
    """The phrases, the titles and the details, as the encoder is given them."""
    titles = [group.title.lower() for group in steps.groups]
    details = ["; ".join(group.details).lower() for group in steps.groups]
    return [phrase.lower() for phrase in phrases], titles, details


def inputs(
    steps: Steps, phrases: Sequence[str], states: Mapping[str, Array], centre: Array
) -> Inputs:
    """`states` has the encoder's for each of the texts, and `centre` is their usual mean."""
    asked, *told = texts_of(steps, phrases)
    said, pairs, wholes = _encoded(asked, states, centre), [], []
    for texts in told:
        own, is_there = _encoded(texts, states, centre), np.array([[bool(t)] for t in texts])
        nearness = _nearness(said, own)
        pairs += [3 * nearness * is_there, np.broadcast_to(is_there, nearness[..., :1].shape)]
        wholes.append(own.whole * is_there[..., None])
    pairs.append(np.array([_by_words(steps, phrase) for phrase in phrases]))
    wanted, titles, details = (
        4 * one[:, 1:].reshape(len(one), -1) for one in (said.whole, *wholes)
    )
    last = wholes[0][:, -1]
    return Inputs(
        wanted, titles, details, np.concatenate(pairs, -1, dtype=np.float32), last @ last.T
    )


def unit(vectors: Array) -> Array:
    scaled: Array = vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-9)
    return scaled


def _encoded(texts: Sequence[str], states: Mapping[str, Array], centre: Array) -> _Texts:
    every = [states[text] - centre for text in texts]
    words = [own[1:-1] if len(own) > 2 else own[:1] for own in every]
    real = np.zeros((len(words), max(map(len, words))), np.float32)
    tokens = np.zeros((*real.shape, *centre.shape), np.float32)
    for at, own in enumerate(words):
        tokens[at, : len(own)], real[at, : len(own)] = unit(own), 1
    return _Texts(unit(np.stack([own.mean(0) for own in every])), tokens, real)


def _nearness(said: _Texts, own: _Texts) -> Array:
    """Cosines at each depth: of the whole texts, and from each side's tokens to their nearest."""
    cosines = np.einsum("pild,sjld->pslij", said.tokens, own.tokens, optimize=True)
    ours, theirs = said.real[:, None, None], own.real[None, :, None]
    found = (cosines + 9 * (theirs[..., None, :] - 1)).max(-1)
    needed = (cosines + 9 * (ours[..., None] - 1)).max(-2)
    last = ours.sum(-1, keepdims=True).astype(int) - 1
    return np.concatenate(
        [
            np.einsum("pld,sld->psl", said.whole, own.whole),
            (found * ours).sum(-1) / ours.sum(-1),
            (found + 9 * (1 - ours)).min(-1),
            (found * ours).max(-1),
            (needed * theirs).sum(-1) / theirs.sum(-1),
            found[..., 0],
            np.take_along_axis(found, last, -1)[..., 0],
            needed[..., 0],
        ],
        -1,
    )


def _by_words(steps: Steps, text: str) -> list[list[float]]:
    title = read_title(text)
    phrase = Phrase(title) if title.terms else None

    def figures(group: Group) -> list[float]:
        worded, found = (
            (by_words(phrase, group), find(phrase, group.wording)) if phrase else ({}, 0)
        )
        return [*(worded.get(name, 0) for name in _WORDED), *(found is one for one in Finding)]

    kinds = (True, False), (True, True), (None, False), (False, True), (False, False)
    return [
        [*((said.answer, bool(said.assumption)) == kind for kind in kinds), *figures(group)]
        for group, said in zip(steps.groups, steps.answers(text), strict=True)
    ]
