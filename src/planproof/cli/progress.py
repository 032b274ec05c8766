"""Shows long work on standard error: a live line in a terminal, else a line for each stage."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

from planproof.cli.page import harmless
from planproof.workflow import Progress


@contextmanager
def watching() -> Iterator[Callable[[Progress], None]]:
    with ExitStack() as stack:
        yield _live(stack) if sys.stderr.isatty() else _plain()


def _plain() -> Callable[[Progress], None]:
    last = ""

    def show(progress: Progress) -> None:
        nonlocal last
        tenths = f" {10 * progress.done // progress.total * 10}%" if progress.total else ""
        line = harmless(progress.stage.partition(":")[0]) + tenths
        if line != last:
            print(line, file=sys.stderr, flush=True)
        last = line

    return show


def _live(stack: ExitStack) -> Callable[[Progress], None]:
    from rich import progress as bars
    from rich.console import Console

    bar = bars.Progress(
        bars.SpinnerColumn(),
        bars.TextColumn("{task.description}", markup=False),
        bars.BarColumn(bar_width=20),
        bars.TaskProgressColumn(),
        bars.TimeElapsedColumn(),
        console=Console(stderr=True),
        transient=True,
    )

    def show(progress: Progress) -> None:
        if not bar.tasks:
            stack.enter_context(bar)
        # A bar cannot go back to an unknown length, so each change of length gets a new one.
        if not bar.tasks or bar.tasks[0].total != progress.total:
            for old in bar.task_ids:
                bar.remove_task(old)
            bar.add_task("", total=progress.total)
        bar.update(bar.task_ids[0], description=harmless(progress.stage), completed=progress.done)

    return show
