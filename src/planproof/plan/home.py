"""Where the user's workspaces and settings are kept."""

from __future__ import annotations

import os
from pathlib import Path


def home() -> Path:
    """PLANPROOF_HOME, or else the system's folder for user data. It may not exist yet."""
    if moved := os.environ.get("PLANPROOF_HOME", "").strip():
        return Path(os.path.expanduser(moved))  # noqa: PTH111 (never raises)
    import platformdirs

    return platformdirs.user_data_path("planproof", appauthor=False)
