"""python -m benchmarks.load [--users 50] [--seconds 60] [--think 10] [--servers 2] [--sqlite]

A team at work, on loopback: a throw-away PostgreSQL, servers that run no jobs, and a worker that is
kept busy with two solves. Each user keeps to one server, and has a token, an open stream of events,
and a plan of 40 steps with 50 English rules.

A user pauses for between half and one and a half times `--think` seconds, and then moves a step. A
re-check is that request, from when it was due until its verdicts are parsed. As the board does,
they ask for Storm's verdicts 0.6 s later, and stop waiting for those when they edit again.

Afterwards every version of every plan is read back and compared with the edit that made it. The
exit status is 1 after any error or lost edit. Processor times come from /proc, so this needs Linux.
"""

from __future__ import annotations

import argparse
import asyncio
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from itertools import cycle
from typing import Any

import httpx2

from benchmarks.editing import materials, processor_seconds
from planproof.store import Team
from tests.postgres import cluster

SOLVES = 2
PAUSE_BEFORE_STORM = 0.6


@dataclass
class Results:
    rechecks: list[float] = field(default_factory=list)
    confirmations: list[float] = field(default_factory=list)
    # How many solves were running, each time that it was looked at.
    solving: list[int] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)


class User:
    def __init__(
        self, http: httpx2.AsyncClient, address: str, token: str, results: Results
    ) -> None:
        self.http, self.results = http, results
        self.headers = {"authorization": f"Bearer {token}"}
        self.api = f"{address}api"
        self.path = f"{self.api}/workspaces"
        # For each plan, where its steps should start.
        self.expected: dict[str, dict[str, int]] = {}
        self.heard = ""
        self.confirming: asyncio.Task[None] | None = None

    async def call(self, method: str, path: str = "", body: object = None, **query: Any) -> Any:
        sent = await self.http.request(
            method, self.path + path, params=query, json=body, headers=self.headers
        )
        return sent.raise_for_status().json()

    async def change(self, method: str, path: str, body: object = None) -> Any:
        changed = await self.call(method, path, body, revision=self.revision)
        self.revision = changed["workspace"]["revision"]
        return changed

    async def begin(self, body: object) -> Any:
        made = await self.call("POST", body=body)
        self.path += f"/{made['workspace']['id']}"
        self.revision = made["workspace"]["revision"]
        return made

    async def listen(self) -> None:
        path, headers = self.path + "/events", self.headers
        async with self.http.stream("GET", path, headers=headers, timeout=None) as stream:
            async for line in stream.raise_for_status().aiter_lines():
                self.heard = line if '"type":"workspace"' in line else self.heard

    async def edit(self, chance: random.Random, think: float, until: float) -> None:
        due = time.monotonic() + chance.uniform(0, think)
        while due < until:
            await asyncio.sleep(due - time.monotonic())
            if self.confirming and self.confirming.cancel():
                self.results.confirmations.append(float("inf"))
            plan, starts = list(self.expected.items())[-1]
            step = chance.choice(sorted(starts))
            start = starts[step] + chance.choice((-10, -5, 5, 10))
            try:
                made = await self.change("PATCH", f"/plans/{plan}/steps/{step}", {"start": start})
            except httpx2.HTTPError as error:
                self.results.errors.append(repr(error))
            else:
                self.results.rechecks.append(time.monotonic() - due)
                self.expected[plan := made["plan"]["version"]["id"]] = starts | {step: start}
                self.confirming = asyncio.create_task(self.confirm(plan))
            due = time.monotonic() + think * chance.uniform(0.5, 1.5)

    async def confirm(self, plan: str) -> None:
        await asyncio.sleep(PAUSE_BEFORE_STORM)
        started = time.monotonic()
        try:
            await self.call("GET", f"/plans/{plan}", confirm=True)
        except httpx2.HTTPError as error:
            self.results.errors.append(repr(error))
        self.results.confirmations.append(time.monotonic() - started)

    async def count_lost(self) -> int:
        if self.revision not in self.heard:
            self.results.errors.append("A stream of events missed the last edit.")
        stored = {plan["id"] for plan in (await self.call("GET"))["plans"]}
        lost = len(stored ^ self.expected.keys())
        for plan in stored & self.expected.keys():
            lost += starts_of(await self.call("GET", f"/plans/{plan}")) != self.expected[plan]
        return lost


def starts_of(plan: Any) -> dict[str, int]:
    return {step["id"]: step["start"] for step in plan["steps"]}


def job_shop(seed: int) -> dict[str, object]:
    """Fifteen jobs on twelve machines, which the solver cannot finish with in its time."""
    chance, rows = random.Random(seed), ["Task,Duration,After,Uses"]
    for job in range(15):
        for turn, machine in enumerate(chance.sample(range(12), 12)):
            after = f"J{job}T{turn - 1}" if turn else ""
            rows.append(f"J{job}T{turn},{5 * chance.randint(1, 40)} minutes,{after},m{machine}: 1")
    return {
        "request": "Plan Monday 3 to Friday 14 May 2027.",
        "tasks": {"name": "tasks.csv", "text": "\n".join(rows)},
        "prefer": {"text": "finish as early as possible"},
    }


async def keep_solving(solvers: list[User], results: Results, started: asyncio.Event) -> None:
    while True:
        running = 0
        for solver in solvers:
            last = (await solver.call("GET", "/jobs"))[-1:]
            if last and last[0]["error"]:
                results.errors.append(last[0]["error"]["message"])
                started.set()
            if last and last[0]["state"] in ("queued", "running"):
                running += last[0]["state"] == "running"
            else:
                await solver.call("POST", "/make", revision=solver.revision)
        if running == len(solvers):
            started.set()
        if started.is_set():
            results.solving.append(running)
        await asyncio.sleep(1)


async def measure(servers: dict[int, str], tokens: list[str], given: argparse.Namespace) -> bool:
    results, limits = Results(), httpx2.Limits(max_connections=None, keepalive_expiry=2)
    options = {"timeout": 120, "trust_env": False, "limits": limits}
    async with httpx2.AsyncClient(**options) as http:
        everyone = [
            User(http, address, token, results)
            for address, token in zip(cycle(servers.values()), tokens)
        ]
        solvers, users = everyone[:SOLVES], everyone[SOLVES:]
        for user in users:
            user.expected["p1"] = starts_of((await user.begin(materials(4)))["plan"])
        for user in users[: len(servers)]:
            await user.call("GET", "/plans/p1", confirm=True)
        for seed, solver in enumerate(solvers):
            await solver.begin(job_shop(seed))
            await solver.change("PATCH", "/settings", {"seconds": min(given.seconds * 10, 600)})
        started = asyncio.Event()
        solving = asyncio.create_task(keep_solving(solvers, results, started))
        streams = [asyncio.create_task(user.listen()) for user in users]
        await asyncio.wait_for(started.wait(), 120)

        until, before = time.monotonic() + given.seconds, sum(map(processor_seconds, servers))
        await asyncio.gather(
            *(user.edit(random.Random(n), given.think, until) for n, user in enumerate(users))
        )
        used = sum(map(processor_seconds, servers)) - before
        results.errors += [f"Stopped early: {one}" for one in (solving, *streams) if one.done()]
        solving.cancel()
        for solver in solvers:
            for job in await solver.call("GET", "/jobs"):
                await http.post(f"{solver.api}/jobs/{job['id']}/cancel", headers=solver.headers)
        await asyncio.gather(asyncio.sleep(1), *filter(None, (user.confirming for user in users)))
        lost = sum([await user.count_lost() for user in users])
        for stream in streams:
            stream.cancel()
    report(results, lost, used, given)
    return not (results.errors or lost)


def report(results: Results, lost: int, used: float, given: argparse.Namespace) -> None:
    def spread(seconds: list[float]) -> str:
        p95 = statistics.quantiles(seconds, n=20, method="inclusive")[-1]
        figures = {"median": statistics.median(seconds), "p95": p95, "longest": max(seconds)}
        return ", ".join(f"{name} {1000 * value:.0f} ms" for name, value in figures.items())

    edits, busy = len(results.rechecks), results.solving.count(SOLVES) / len(results.solving)
    answered = [wait for wait in results.confirmations if wait < float("inf")]
    print(f"{given.users} users, {given.think:g} s between edits, {os.cpu_count()} cores")
    print(f"{edits} edits in {given.seconds:g} s; both solves ran for {busy:.0%} of that time")
    print(f"re-check: {spread(results.rechecks)}")
    print(f"Storm's verdicts: {spread(answered)}")
    print(f"overtaken by the next edit: {len(results.confirmations) - len(answered)}")
    print(f"servers' processor, without Storm's: {1000 * used / edits:.0f} ms for each edit")
    print(f"lost edits: {lost}; errors: {len(results.errors)}", *results.errors[:5], sep="\n")


@contextmanager
def running(environment: dict[str, str], *arguments: str) -> Iterator[tuple[int, str]]:
    """Gives its process id, and the last word that it prints on starting."""
    command = [sys.executable, "-m", "planproof", *arguments]
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process.pid, process.stdout.readline().split()[-1]
        finally:
            process.terminate()


def main() -> int:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("--users", type=int, default=50)
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--think", type=float, default=10)
    parser.add_argument("--servers", type=int, default=2)
    parser.add_argument("--sqlite", action="store_true", help="one server, which runs the solves")
    given = parser.parse_args()
    with ExitStack() as stack:
        home = stack.enter_context(tempfile.TemporaryDirectory())
        url = None if given.sqlite else stack.enter_context(cluster(durable=True)).new_database()
        with Team(home, url=url) as team:
            tokens = [team.add(f"user {number}") for number in range(given.users + SOLVES)]
        environment = os.environ | {"PLANPROOF_HOME": home, "PLANPROOF_MODEL": "none"}
        environment |= {"PLANPROOF_DATABASE_URL": url or "", "PLANPROOF_TOKEN": ""}
        serve = ["serve", "--port", "0", "--no-browser", *["--no-jobs"] * bool(url)]
        count = given.servers if url else 1
        servers = dict(stack.enter_context(running(environment, *serve)) for _ in range(count))
        if url:
            stack.enter_context(running(environment, "worker"))
        return 0 if asyncio.run(measure(servers, tokens, given)) else 1


if __name__ == "__main__":
    sys.exit(main())
