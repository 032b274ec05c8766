"""Profiles as the command line names them: a file, or else a saved one."""

from __future__ import annotations

import os
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING

from planproof.formats.text import read_bytes
from planproof.workflow.reuse import Profile, read_profile

if TYPE_CHECKING:
    from planproof.store import Store


def is_file(named: str) -> bool:
    """One that is missing is still a file if it is written like one."""
    return os.path.isfile(named) or named.lower().endswith(".txt")  # noqa: PTH113


def layers(named: Sequence[str], store: Store | None = None) -> list[Profile]:
    """Files alone do not open the store."""
    found = []
    with ExitStack() as stack:
        for one in dict.fromkeys(named):
            if is_file(one):
                found.append(read_profile(read_bytes(Path(one)), one))
                continue
            from planproof.store import Store
            from planproof.store.profiles import Profiles

            store = store or stack.enter_context(Store())
            found.append(Profiles(store).open(one).read())
    return found
