"""The trained layers in PyTorch. `planproof.translate.trained.network` runs them in numpy."""

from __future__ import annotations

import torch
from torch import Tensor, nn
from torch.nn import functional

from planproof.translate.trained.network import DEPTHS, HEADS, LAYERS, MOST_STEPS
from planproof.translate.trained.wording import HINTS, KINDS

WIDTH = 256
DEBERTA_WIDTH = 768
MOST_WORDS = 256
DROPOUT = 0.15


class Attention(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.norm = nn.LayerNorm(WIDTH)
        self.query, self.key, self.value, self.out = (nn.Linear(WIDTH, WIDTH) for _ in range(4))

    def forward(self, state: Tensor, seen: Tensor, over: Tensor | None = None) -> Tensor:
        state = self.norm(state)
        over = state if over is None else over
        query, key, value = (
            one.unflatten(-1, (HEADS, -1)).transpose(1, 2)
            for one in (self.query(state), self.key(over), self.value(over))
        )
        found = functional.scaled_dot_product_attention(query, key, value, seen)
        return dropped(self.out(found.transpose(1, 2).flatten(2)), self.training)


class Wide(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.norm = nn.LayerNorm(WIDTH)
        self.up, self.down = nn.Linear(WIDTH, 2 * WIDTH), nn.Linear(2 * WIDTH, WIDTH)

    def forward(self, state: Tensor) -> Tensor:
        inner = functional.gelu(self.up(self.norm(state)), approximate="tanh")
        return dropped(self.down(inner), self.training)


def dropped(state: Tensor, training: bool, share: float = DROPOUT) -> Tensor:
    """One mask for all of a text's words, since drawing random numbers is slow on a CPU."""
    return state * functional.dropout(torch.ones_like(state[:, :1]), share, training)


class Network(nn.Module):
    def __init__(self, keywords: int) -> None:
        super().__init__()
        self.states = nn.Linear(DEBERTA_WIDTH * len(DEPTHS), WIDTH)
        self.hints = nn.Linear(len(HINTS), WIDTH)
        self.places, self.turns = nn.Embedding(MOST_WORDS, WIDTH), nn.Embedding(MOST_STEPS, WIDTH)
        self.kinds = nn.Embedding(2 * len(KINDS), WIDTH)
        self.keywords = nn.Embedding(keywords, WIDTH)
        self.encoder = nn.ModuleList(
            nn.ModuleDict({"own": Attention(), "wide": Wide()}) for _ in range(LAYERS)
        )
        self.decoder = nn.ModuleList(
            nn.ModuleDict({"own": Attention(), "words": Attention(), "wide": Wide()})
            for _ in range(LAYERS)
        )
        self.encoded, self.pieced, self.decoded = (nn.LayerNorm(WIDTH) for _ in range(3))
        self.marks, self.choice = nn.Linear(WIDTH, 2), nn.Linear(WIDTH, keywords)
        self.pieces, self.pointers = nn.Linear(2 * WIDTH, WIDTH), nn.Linear(WIDTH, WIDTH)
        # Waves, so that the network need not learn which positions are neighbours.
        for table in self.places, self.turns:
            angles = torch.arange(len(table.weight))[:, None] * 0.96 ** torch.arange(WIDTH // 2)
            table.weight.data = torch.cat([angles.sin(), angles.cos()], 1) / 2
        self.kinds.weight.data /= 2

    def forward(
        self, states: Tensor, hints: Tensor, real: Tensor, table: Tensor, given: Tensor
    ) -> tuple[Tensor, Tensor]:
        """Log-odds: that each word is chatter, that it is used, and of each choice at each turn."""
        # A word that is hidden now and then must be read from its neighbours.
        states = states * functional.dropout(torch.ones_like(states[..., :1]), 0.05, self.training)
        words = self.states(dropped(states, self.training, 2 * DROPOUT)) + self.hints(hints)
        words, seen = words + self.places.weight[: words.shape[1]], real[:, None, None]
        for layer in self.encoder:
            words = words + layer["own"](words, seen)
            words = words + layer["wide"](words)
        words, rows = self.encoded(words), torch.arange(len(words))[:, None]
        kinds, firsts, lasts = table.clamp(min=0).unbind(-1)
        pieces = self.pieces(torch.cat([words[rows, firsts], words[rows, lasts]], -1))
        pieces = self.pieced(pieces + self.kinds(kinds))
        count, turns = len(self.keywords.weight), given.shape[1]
        copied = pieces[rows, (given - count).clamp(min=0)]
        state = torch.where(given[..., None] < count, self.keywords(given % count), copied)
        state, earlier = state + self.turns.weight[:turns], torch.ones(turns, turns).tril().bool()
        for layer in self.decoder:
            state = state + layer["own"](state, earlier)
            state = state + layer["words"](state, seen, words)
            state = state + layer["wide"](state)
        state = self.decoded(state)
        pointed = state @ self.pointers(pieces).mT / WIDTH**0.5
        pointed = pointed.masked_fill(table[:, None, :, 0] < 0, -1e9)
        return self.marks(words), torch.cat([self.choice(state), pointed], -1)
