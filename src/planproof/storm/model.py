"""A plan as a PRISM model with one path.

The path runs through tables, one state for each row: the plan's moments, then its steps, and
then any stops and minutes that rules look at. A row's raw values are the state's variables. The
same values are constants too, for rules that compare one row with others.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from math import lcm
from typing import Any, Generic, NamedTuple, TypeVar

from planproof.plan import Number, Range
from planproof.rules.kleene import Truth
from planproof.storm.expressions import UNBOUNDED, Bounds, Claim, write_whole

Item = TypeVar("Item")

_NAME = re.compile(r"[a-z]\w*")
_LONGEST_COMMENT = 200


@dataclass(eq=False)
class Table(Generic[Item]):
    name: str
    items: list[Item]
    describe: Callable[[Item], str]

    @property
    def guard(self) -> str:
        """True in the states that are rows of this table."""
        return f"on_{self.name}"


@dataclass(frozen=True, slots=True)
class Row(Generic[Item]):
    """With no index, whichever row of the table the path is on."""

    table: Table[Item]
    index: int | None = None


class Column(NamedTuple):
    name: str
    lows: Sequence[int]
    highs: Sequence[int]
    scale: int
    size: int


class Variable(NamedTuple):
    table: Table[Any]
    values: Sequence[int]
    about: str


@dataclass
class Model:
    """Holds whatever any rule has asked for, and writes only what the properties use."""

    tables: list[Table[Any]] = field(default_factory=list)
    _columns: dict[tuple[str, str], Column] = field(default_factory=dict)
    _variables: dict[str, Variable] = field(default_factory=dict)
    _constants: dict[str, tuple[int, str]] = field(default_factory=dict)
    _labels: dict[str, tuple[str, str]] = field(default_factory=dict)
    _taken: Counter[str] = field(default_factory=Counter)

    @property
    def states(self) -> int:
        return sum(len(table.items) for table in self.tables)

    def number(
        self, row: Row[Item], name: str, about: str, read: Callable[[Item], Range], scale: int = 1
    ) -> Bounds:
        """`name` and `about` tell columns apart. Values are whole multiples of 1 / `scale`."""
        if (name, about) not in self._columns:
            ranges = [read(item) for item in row.table.items]
            finite = [edge for pair in ranges for edge in pair if not isinstance(edge, float)]
            scale = lcm(scale, *(edge.denominator for edge in finite))
            size = max((abs(int(edge * scale)) for edge in finite), default=0)
            lows, highs = ([_whole(pair[side], scale) for pair in ranges] for side in (0, 1))
            self._columns[name, about] = Column(self._name(name), lows, highs, scale, size)
        column = self._columns[name, about]
        about += "" if column.scale == 1 else f", times {column.scale}"
        low, high = self._refer(row, column, about, ("low", "high"))
        reach = column.size if low == high else max(column.size, UNBOUNDED)
        return Bounds(low, high, column.size, reach, column.scale)

    def flag(self, row: Row[Item], name: str, about: str, read: Callable[[Item], Truth]) -> Claim:
        if (name, about) not in self._columns:
            truths = [read(item) for item in row.table.items]
            sure, possible = [t is True for t in truths], [t is not False for t in truths]
            self._columns[name, about] = Column(self._name(name), sure, possible, 1, 1)
        return Claim(*self._refer(row, self._columns[name, about], about, ("sure", "possible")))

    def label(self, name: str, about: str, condition: str) -> str:
        name = self._name(name)
        self._labels[name] = (condition, about)
        return f'"{name}"'

    def add_variable(self, name: str, table: Table[Any], values: Sequence[int], about: str) -> None:
        self._variables[name] = Variable(table, values, about)

    def _name(self, name: str) -> str:
        """Names are generated: no word of the user's could be trusted as one."""
        self._taken[name] += 1
        return name if self._taken[name] == 1 else f"{name}{self._taken[name]}"

    def _refer(
        self, row: Row[Any], column: Column, about: str, sides: tuple[str, str]
    ) -> tuple[str, str]:
        index, lows, highs = row.index, column.lows, column.highs
        is_exact = lows == highs if index is None else lows[index] == highs[index]
        stem = column.name if index is None else f"{column.name}_{index + 1}"
        low, high = (stem, stem) if is_exact else (f"{stem}_{sides[0]}", f"{stem}_{sides[1]}")
        for name, values in ((low, lows), (high, highs)):
            if index is None:
                self.add_variable(name, row.table, values, about)
            elif name not in self._constants:
                title = row.table.describe(row.table.items[index])
                self._constants[name] = (values[index], f"{title}: {about}" if about else title)
        return low, high

    def reads_plan(self, text: str) -> bool:
        """Whether a property leaves Storm anything of the plan to look at."""
        held = (self._variables, self._constants, self._labels, [t.guard for t in self.tables])
        return any(name[0] in names for name in _NAME.finditer(text) for names in held)

    def write(self, properties: Iterable[str]) -> str:
        used = {name for text in properties for name in _NAME.findall(text)}
        labels = {name: label for name, label in self._labels.items() if name in used}
        used.update(name for text, _ in labels.values() for name in _NAME.findall(text))
        variables = {name: held for name, held in self._variables.items() if name in used}
        needed = {held.table for held in variables.values()}
        tables = [table for table in self.tables if table in needed or table.guard in used]
        lines = ["dtmc", "", f"const int unbounded = {UNBOUNDED}; // stands in for a missing limit"]
        for name, (value, about) in self._constants.items():
            if name in used:
                kind = "bool" if isinstance(value, bool) else "int"
                lines.append(f"const {kind} {name} = {_write(value)}; {comment(about)}")
        lines += ["", "module plan", *_write_path(tables, variables), "endmodule", ""]
        first = 0
        for table in tables:
            stop = first + len(table.items)
            lines.append(f"formula {table.guard} = (state >= {first} & state < {stop});")
            first = stop
        for name, (text, about) in labels.items():
            lines.append(f'label "{name}" = {text}; {comment(about)}')
        return "\n".join(lines) + "\n"


def _write_path(tables: list[Table[Any]], variables: dict[str, Variable]) -> Iterator[str]:
    """One command for each row, with the variables that change on entering it."""
    rows = [(table, index) for table in tables for index in range(len(table.items))]
    titles = [comment(f"{t.name} {n + 1}: {t.describe(t.items[n])}") for t, n in rows]
    yield f"  state : [0..{max(len(rows), 1)}] init 0; {titles[0] if titles else ''}".rstrip()
    for name, (_, values, about) in variables.items():
        first = values[0] if values else 0
        kind = "bool" if isinstance(first, bool) else _write_range(values or [0])
        yield f"  {name} : {kind} init {_write(first)}; {comment(about)}"
    yield ""
    for state, (table, index) in enumerate(rows[1:], 1):
        changes = "".join(
            f" & ({name}'={_write(values[index])})"
            for name, (own, values, _) in variables.items()
            if own is table and index and values[index] != values[index - 1]
        )
        yield f"  [] state={state - 1} -> (state'={state}){changes}; {titles[state]}"
    yield f"  [] state>={max(len(rows) - 1, 0)} -> (state'={len(rows)}); // the end"


def _write_range(values: Sequence[int]) -> str:
    # One more than needed: Storm turns a variable with a single value into a constant.
    return f"[{write_whole(min(values))}..{max(values) + 1}]"


def _write(value: int) -> str:
    return str(value).lower() if isinstance(value, bool) else write_whole(value)


def _whole(value: Number, scale: int) -> int:
    if isinstance(value, float):
        return UNBOUNDED if value > 0 else -UNBOUNDED
    return int(value * scale)


def comment(text: str) -> str:
    """One harmless line of any text."""
    line = " ".join(text.split())[:_LONGEST_COMMENT]
    plain = "".join(c if c.isprintable() else "?" for c in line)
    return f"// {plain}".rstrip()
