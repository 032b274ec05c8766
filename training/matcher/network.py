"""The trained layers in PyTorch. `planproof.match.trained.network` runs them in numpy."""

from __future__ import annotations

import torch
from torch import Tensor, nn
from torch.nn import functional

from planproof.match.trained.network import HEADS

TEXT_WIDTH = 2 * 768
MEANING_WIDTH = 512
KINDS = 8
WIDTH = 64
DROPOUT = 0.5


class Network(nn.Module):
    def __init__(self, figures: int) -> None:
        super().__init__()
        self.both, self.phrase, self.step = (nn.Linear(TEXT_WIDTH, MEANING_WIDTH) for _ in range(3))
        self.phrase_kind, self.step_kind = (nn.Linear(TEXT_WIDTH, KINDS) for _ in range(2))
        self.pair = nn.Linear(figures + 2 * (HEADS + 1 + KINDS), WIDTH)
        self.deeper, self.beside = nn.Linear(WIDTH, WIDTH), nn.Linear(4 * WIDTH + 3, WIDTH)
        self.alone, self.again = nn.Linear(WIDTH, 1), nn.Linear(WIDTH, 1)
        self.scale = nn.Parameter(torch.tensor([2.5, -2.0]))
        # The two sides begin alike, as the encoder left them.
        for weights in *self.phrase.parameters(), *self.step.parameters(), self.both.bias:
            nn.init.zeros_(weights)

    def forward(
        self,
        phrases: Tensor,
        titles: Tensor,
        details: Tensor,
        pairs: Tensor,
        alike: Tensor,
        real: Tensor,
    ) -> tuple[Tensor, Tensor, Tensor]:
        """Log-odds for each pair: in the end, before its rivals are seen, and by meaning alone."""
        phrases, titles, details = (
            functional.dropout(one, DROPOUT, self.training) for one in (phrases, titles, details)
        )
        shape, wanted, parts = pairs.shape[:3], self._meaning(phrases, self.phrase), [pairs]
        for texts in titles, details:
            cosines = torch.einsum("bphd,bshd->bpsh", wanted, self._meaning(texts, self.step))
            parts += [8 * cosines, 4 * cosines.sum(-1, keepdim=True)]
        by_meaning = parts[2][..., 0] * self.scale[0] + self.scale[1]
        parts += [self.phrase_kind(phrases)[:, :, None], self.step_kind(titles)[:, None]]
        state = _gelu(self.pair(_joined(parts, shape)))
        state = state + _gelu(self.deeper(state))
        alone, padding = self.alone(state)[..., 0], 1e5 * (real[:, None] - 1)
        shares = (alone + padding).softmax(-1)
        neighbours = (8 * alike + padding - 1e4 * torch.eye(shape[2])).softmax(-1)
        behind = (alone - (alone + padding).amax(-1, keepdim=True)).clamp(min=-8)
        context = [
            state,
            shares[:, :, None] @ state,
            (real / real.sum(1, keepdim=True))[:, None, None] @ state,
            neighbours[:, None] @ state,
            torch.stack([3 * shares, behind / 4, 3 * shares @ alike], -1),
        ]
        again = self.again(_gelu(self.beside(_joined(context, shape))))[..., 0]
        return alone + again, alone, by_meaning

    def _meaning(self, texts: Tensor, own: nn.Linear) -> Tensor:
        weight, bias = self.both.weight + own.weight, self.both.bias + own.bias
        mapped = functional.linear(texts, weight, bias)
        return functional.normalize(mapped, dim=-1).unflatten(-1, (HEADS, -1))


def _gelu(state: Tensor) -> Tensor:
    return functional.gelu(state, approximate="tanh")


def _joined(parts: list[Tensor], shape: torch.Size) -> Tensor:
    return torch.cat([one.expand(*shape, -1) for one in parts], -1)
