"""Values that are built when first looked at, as most of a workspace's plans never are."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar, cast

T = TypeVar("T")


def lazily(kind: type[T], build: Callable[[], T]) -> T:
    """A `kind`, a dataclass without slots. Any use turns it into just what `build` gives."""
    value: T = object.__new__(_unbuilt(cast(type, kind)))
    object.__setattr__(value, "_build", build)
    return value


@cache
def _unbuilt(kind: type) -> type:
    def finish(self: object, name: str) -> Any:
        own = object.__getattribute__(self, "__dict__")
        # In this order, threads that arrive together can only build it twice.
        if build := own.get("_build"):
            own.update(vars(build()))
            object.__setattr__(self, "__class__", kind)
            own.pop("_build", None)
        return getattr(self, name)

    return type(kind.__name__, (kind,), {"__getattribute__": finish})
