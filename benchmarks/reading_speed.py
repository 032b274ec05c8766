"""CPU time to read large tables: python benchmarks/reading_speed.py [ROWS]"""

from __future__ import annotations

import io
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from datetime import datetime, timedelta
from pathlib import Path

import xlsxwriter

from planproof.read import read_plan
from planproof.write.tables import in_standard_columns

HEADER = ("Task", "Start", "End", "Who", "Where", "Cost")
RUNS = 3


def rows(count: int) -> Iterator[tuple[str, datetime, datetime, str, str, float]]:
    """Twenty steps a day. Every title and every price is different."""
    for n in range(count):
        start = datetime(2027, 3, 1, 8) + timedelta(days=n // 20, minutes=n % 20 * 30)
        who = ("Ada", "Ben", "Cy", "Dana", "Eli")[n % 5]
        yield f"Job {n}", start, start + timedelta(minutes=25), who, f"Room {n % 7}", 900 + n * 0.37


def csv_text(count: int, moment: str, price: str) -> bytes:
    lines = (
        f"{title},{start:{moment}},{end:{moment}},{who},{where},{price.format(cost)}"
        for title, start, end, who, where, cost in rows(count)
    )
    return "\n".join([",".join(HEADER), *lines]).encode()


def workbook(count: int) -> bytes:
    out = io.BytesIO()
    with xlsxwriter.Workbook(out, {"default_date_format": "m/d/yyyy h:mm AM/PM"}) as book:
        sheet, dollars = book.add_worksheet(), book.add_format({"num_format": '"$"#,##0.00'})
        sheet.write_row(0, 0, HEADER)
        for line, (*cells, cost) in enumerate(rows(count), 1):
            sheet.write_row(line, 0, cells)
            sheet.write_number(line, len(cells), round(cost, 2), dollars)
    return out.getvalue()


def main(count: int) -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "iso.csv").write_bytes(csv_text(count, "%Y-%m-%d %H:%M", "{:.2f}"))
        (folder / "us.csv").write_bytes(csv_text(count, "%m/%d/%Y %I:%M %p", '"${:,.2f}"'))
        (folder / "typed.xlsx").write_bytes(workbook(count))
        written = in_standard_columns(read_plan(folder / "us.csv"), ".csv")
        (folder / "written.csv").write_bytes(written)
        for path in sorted(folder.iterdir()):
            # Each run has its own process, so that none finds the caches warm.
            command = [sys.executable, __file__, "--once", str(path), str(count)]
            seconds = sorted(float(subprocess.check_output(command)) for _ in range(RUNS))
            print(f"{path.name:12} {count:,} rows  {seconds[RUNS // 2]:.2f} s")


def once(path: str, count: int) -> None:
    began = time.process_time()
    plan = read_plan(path)
    print(time.process_time() - began)
    if len(plan.steps) != count or plan.unread:
        raise SystemExit(f"{path} was misread")


if __name__ == "__main__":
    if sys.argv[1:2] == ["--once"]:
        once(sys.argv[2], int(sys.argv[3]))
    else:
        main(int(sys.argv[1]) if sys.argv[1:] else 10_000)
