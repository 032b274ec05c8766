"""What long operations run on."""

from __future__ import annotations

from pathlib import Path
from typing import Self

from planproof import storm
from planproof.models import Model, choose_model
from planproof.models.scoring import Scorer, choose_scorer
from planproof.workflow.progress import Watcher, unwatched
from planproof.workflow.verifying import Verifier


class Engines:
    """The chosen model and Storm, each started on first use and stopped on leaving the `with`.

    `model` is a name as for `--model`. `progress` is called during long work.
    """

    def __init__(self, model: str | None = None, progress: Watcher = unwatched) -> None:
        self.progress = progress
        self.model: Model | None = choose_model(model, progress)
        self._scorer = choose_scorer(model, progress)
        self._storm = storm.Storm()

    @property
    def scorer(self) -> Scorer | None:
        """The small models of the matcher and the trained translator, if they may be used."""
        return self._scorer

    def verifier(self, strict: bool = False, prism: Path | str | None = None) -> Verifier:
        """Storm starts loading at once, while the caller reads its files."""
        self._storm.start()
        return Verifier(self._storm, strict, None if prism is None else Path(prism), self._scorer)

    def close(self) -> None:
        self._storm.close()
        if self.model is not None:
            self.model.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()
