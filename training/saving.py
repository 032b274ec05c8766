"""Writing a network as `planproof.models.encoders.unpacked` reads it."""

from __future__ import annotations

from pathlib import Path

import numpy as np
from torch import nn


def save(network: nn.Module, file: Path, **more: np.ndarray) -> None:
    saved = dict(more)
    for name, tensor in network.state_dict().items():
        saved[name] = weights = tensor.numpy()
        if weights.ndim == 2:
            saved[f"{name}.scale"] = scale = np.abs(weights).max(1, keepdims=True) / 127
            saved[name] = np.round(weights / scale).astype(np.int8)
    np.savez_compressed(file, **saved)
