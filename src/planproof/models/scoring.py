"""The embedded matching models, which score pairs of texts.

They are fetched and loaded only for a pair that is not in the cache, and need no chat model.
"""

from __future__ import annotations

import hashlib
import os
import threading
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar

from planproof.models import embedded, settings
from planproof.models.choose import default_model
from planproof.models.progress import Progress, Report, ignore
from planproof.models.question import digest
from planproof.plan import ModelError

if TYPE_CHECKING:
    from planproof.models.encoders import Deberta, MpNet, Pair

ENTAILMENT = "cross-encoder/nli-deberta-v3-small"
SIMILARITY = "sentence-transformers/all-mpnet-base-v2"
_FILES = ("config.json", "tokenizer.json", "model.safetensors")

T = TypeVar("T", float, str)
Run: TypeAlias = Callable[[Any, Sequence[int]], Iterator[tuple[int, T]]]
"""Given a model and some positions, it yields results, each with its place among those."""


def folder_of(repository: str) -> Path:
    return embedded.cache_folder() / "models" / repository.rpartition("/")[2]


@cache
def version_of(*weights: Path) -> str:
    """For the keys of what is derived with them."""
    return hashlib.sha256(b"".join(file.read_bytes() for file in weights)).hexdigest()


def is_fetched() -> bool:
    # Path.is_dir would raise if the cache is unreadable.
    return all(os.path.isdir(folder_of(one)) for one in (ENTAILMENT, SIMILARITY))  # noqa: PTH112


def fetch(report: Report) -> None:
    for repository in ENTAILMENT, SIMILARITY:
        embedded.fetch_once(folder_of(repository), partial(_download, repository, report), report)


def _download(repository: str, report: Report, workshop: Path) -> Path:
    from planproof.models.download import download

    (folder := workshop / "files").mkdir(parents=True, exist_ok=True)
    for name in _FILES:
        download(repository, name, folder, report)
    return folder


def choose_scorer(model: str | None, report: Report = ignore) -> Scorer | None:
    """For a name as for `--model`. They run beside any model, but only "local" downloads them."""
    name, source = (model or "").strip(), "named"
    if not name:
        default = default_model()
        name, source = default.name, default.source
    if name == "none" and source != "nothing":
        return None
    may_fetch = name == "local" and source != "fetched"
    return Scorer(report) if may_fetch or is_fetched() else None


class Scorer:
    """Threads may share it. Its methods raise a ModelError that says what went wrong."""

    def __init__(self, report: Report = ignore) -> None:
        self._report = report
        self._on_disk = settings.current().cache
        self._known: dict[str, Any] = {}
        self._loaded: dict[str, Deberta | MpNet] = {}
        self._turn = threading.Lock()

    def entailment(self, pairs: Sequence[Pair]) -> list[float]:
        """The log-odds that the second text of each pair follows from the first."""

        def run(model: Deberta, wanted: Sequence[int]) -> Iterator[tuple[int, float]]:
            return model.scores([pairs[at] for at in wanted])

        keys = [digest(ENTAILMENT, *pair)[:32] for pair in pairs]
        return [score or 0.0 for score in self._kept(ENTAILMENT, keys, run, float)]

    def derived(self, repository: str, keys: Sequence[object], run: Run[str]) -> list[str | None]:
        """Texts that `run` makes with that model, for the keys that are not cached."""
        return self._kept(repository, [digest("derived", key) for key in keys], run, str)

    def _kept(self, repository: str, keys: list[str], run: Run[T], kind: type[T]) -> list[T | None]:
        from planproof.models import score_cache

        with self._turn:
            if self._on_disk and (missing := set(keys).difference(self._known)):
                self._known |= score_cache.recall(missing, kind)
            new = list({key: at for at, key in enumerate(keys) if key not in self._known}.values())
            found = {}
            try:
                for at, result in self._run(repository, run, new) if new else ():
                    found[keys[new[at]]] = result
            finally:
                # So that an interrupted run carries on.
                self._known |= found
                if self._on_disk and found:
                    score_cache.keep(found)
            return [self._known.get(key) for key in keys]

    def _run(self, repository: str, run: Run[T], wanted: list[int]) -> Iterator[tuple[int, T]]:
        from planproof.models.encoders import Deberta, MpNet

        fetch(self._report)
        self._report(Progress("Reading the rules, and matching them to steps"))
        try:
            if repository not in self._loaded:
                kind = Deberta if repository == ENTAILMENT else MpNet
                self._loaded[repository] = kind(folder_of(repository))
            yield from run(self._loaded[repository], wanted)
        except Exception:  # The tokenizer's errors have no narrower type.
            raise ModelError(
                "A matching model could not be run: its files are damaged, or memory is short.",
                "Delete this folder, and run: planproof models fetch matcher",
                file=str(folder_of(repository)),
            ) from None
