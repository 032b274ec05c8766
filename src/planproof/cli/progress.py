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
        whole = progress.kind == "request"
        line = harmless(progress.stage if whole else progress.stage.partition(":")[0]) + tenths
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
        # Or what is printed meanwhile would go to the terminal, and not where the user sent it.
        redirect_stdout=sys.stdout.isatty(),
    )

    stage = ""

    @stack.callback
    def stop() -> None:
        if bar.live.is_started:
            bar.stop()

    def show(progress: Progress) -> None:
        nonlocal stage
        if progress.kind == "request":
            # The live line would write over what the user is asked, and over what they type.
            stop()
            print(harmless(progress.stage), file=sys.stderr, flush=True)
            return
        bar.start()
        if progress.kind == "detail" and bar.tasks:
            bar.update(bar.task_ids[0], description=harmless(f"{stage} ({progress.stage})"))
            return
        stage = progress.stage
        # A bar cannot go back to an unknown length, so each change of length gets a new one.
        if not bar.tasks or bar.tasks[0].total != progress.total:
            for old in bar.task_ids:
                bar.remove_task(old)
            bar.add_task("", total=progress.total)
        bar.update(bar.task_ids[0], description=harmless(stage), completed=progress.done)

    return show
