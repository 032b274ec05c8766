"""A workspace as JSON parts, each named by its digest, so that what is unchanged is kept once.

A document holds the small fields and the digests of its rules, files and versions. A version
holds the digest of its plan.
"""

from __future__ import annotations

import hashlib
import json
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from planproof.formats.json_shapes import Json, MisfitError, Shape, decode
from planproof.formats.plan_json import load_plan
from planproof.plan import InputError, Plan, Span
from planproof.store import form
from planproof.store.edited import Written, write_plan
from planproof.store.lazy import lazily
from planproof.workflow.workspace.value import Version, Workspace

Fetch = Callable[[Collection[str]], Mapping[str, str]]
"""Gives the text of each of these parts that it has."""


class NewerError(InputError):
    def __init__(self, version: int, file: str) -> None:
        problem = f"This was saved by a newer planproof (its format is version {version})."
        super().__init__(problem, "Upgrade planproof to open it.", file=file)


@dataclass
class Known:
    """Values whose parts are stored already. They are frozen, so identity shows no change."""

    values: dict[tuple[str, str], Any] = field(default_factory=dict)
    # By id(). Holding the value keeps its id from being used again.
    digests: dict[int, tuple[object, str]] = field(default_factory=dict)
    last_plan: Written | None = None

    def add(self, kind: str, digest: str, value: object) -> None:
        self.digests[id(value)] = value, digest
        self.values[kind, digest] = value

    def update(self, other: Known) -> None:
        self.digests.update(other.digests)
        self.values.update(other.values)
        self.last_plan = other.last_plan or self.last_plan


def digest_of(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:32]


def load(shape: Shape, value: object, file: str) -> Any:
    try:
        return shape.load(value, Span())
    except MisfitError as misfit:
        place = f"At {misfit.path.removeprefix('.')}: " if misfit.path else ""
        raise InputError(place + misfit.problem, misfit.advice, file=file) from None


class Packed:
    """The parts of a workspace that are not known. Each is read back before it is trusted."""

    def __init__(self, workspace: Workspace, known: Known) -> None:
        self._known = known
        self.texts: dict[str, str] = {}
        self.new = Known()
        outline = _replaced(
            workspace,
            tasks=workspace.tasks and self._put("file", workspace.tasks),
            busy=[self._put("file", file) for file in workspace.busy],
            rules=[self._put("rule", saved) for saved in workspace.rules],
            versions=[self._put("version", version) for version in workspace.versions],
        )
        self.outline: Json = {"version": form.VERSION} | form.WORKSPACE.dump(outline, Span())
        self.document = self._keep(_readable("document", self.outline))

    def _put(self, kind: str, value: Any) -> str:
        if found := self._known.digests.get(id(value)) or self.new.digests.get(id(value)):
            return found[1]
        shallow = (
            _replaced(value, plan=self._put("plan", value.plan)) if kind == "version" else value
        )
        if kind == "plan":
            written = write_plan(value, self._known.last_plan, partial(_readable, kind))
            self.new.last_plan, text = written, _text(written.json)
        else:
            text = _readable(kind, _SHAPES[kind].dump(shallow, Span()))
        digest = self._keep(text)
        self.new.add(kind, digest, value)
        return digest

    def _keep(self, text: str) -> str:
        self.texts[digest := digest_of(text)] = text
        return digest


def _text(written: Json) -> str:
    text = json.dumps(written, ensure_ascii=False, separators=(",", ":"))
    # Bytes that were no text reach us as half characters, which no database takes.
    return text.encode(errors="replace").decode()


def _readable(kind: str, written: Json) -> str:
    _read(kind, text := _text(written), f"This {kind} cannot be saved")
    return text


def unpack(document: str, fetch: Fetch, known: Known, file: str, *, lazy: bool = True) -> Workspace:
    """It has no name yet. Errors name `file` and the part."""

    def get(kind: str, digests: Collection[str]) -> tuple[Any, ...]:
        wanted = [digest for digest in digests if (kind, digest) not in known.values]
        texts = fetch(wanted) if wanted else {}
        for digest in wanted:
            if digest not in texts:
                problem = f"Its {kind} {digest:.60} is missing."
                raise InputError(problem, "Export it again.", file=file)
        found = {digest: read(kind, texts[digest], f"{file}, part {digest}") for digest in wanted}
        if kind == "version":
            plans = get("plan", [version.plan for version in found.values()])
            versions: dict[str, Version] = found
            found = {d: replace(versions[d], plan=p) for d, p in zip(found, plans, strict=True)}
        if kind == "document":
            return tuple(found.values())
        for digest, value in found.items():
            known.add(kind, digest, value)
        return tuple(known.values[kind, digest] for digest in digests)

    def read(kind: str, text: str, place: str) -> Any:
        if kind == "plan" and lazy:
            return lazily(Plan, lambda: _read(kind, text, place))
        return _read(kind, text, place)

    (outline,) = get("document", [document])
    workspace: Workspace = replace(
        outline,
        tasks=None if outline.tasks is None else get("file", [outline.tasks])[0],
        busy=get("file", outline.busy),
        rules=get("rule", outline.rules),
        versions=get("version", outline.versions),
    )
    return workspace


_SHAPES = {
    "document": form.WORKSPACE,
    "file": form.FILE,
    "rule": form.SAVED_RULE,
    "version": form.PLAN_VERSION,
}


def _read(kind: str, text: str, place: str) -> Any:
    value = decode(text, place)
    if kind == "plan":
        return load_plan(value, place)
    if kind == "document" and isinstance(value, dict):
        version = value.pop("version", None)
        if type(version) is int and version > form.VERSION:
            raise NewerError(version, place)
    return load(_SHAPES[kind], value, place)


def _replaced(value: object, **digests: object) -> Any:
    """With digests where its class has values."""
    return replace(value, **digests)  # type: ignore[type-var]
