"""Files that only their owner can read."""

from __future__ import annotations

import os
from pathlib import Path


def write_private(file: Path, text: str) -> None:
    """The file appears whole or not at all."""
    import tempfile

    file.parent.mkdir(0o700, parents=True, exist_ok=True)
    handle, name = tempfile.mkstemp(".part", ".", file.parent)
    try:
        with os.fdopen(handle, "w", encoding="utf-8", errors="replace") as part:
            part.write(text)
            part.flush()
            os.fsync(handle)
        Path(name).replace(file)
    finally:
        Path(name).unlink(missing_ok=True)
