"""python -m benchmarks.translating [FILE...] [--model local] [--misses] [--only REGEX]

Reads the English of the training pairs, and compares each reading with the pair's own sentence. With
no FILE it takes the groups that are kept back, and lists nothing of them. With some, it takes their
other groups, which the trained translator has seen.

A pair has no plan, so each group is given one: its names, and two in three of its phrases as titles.
"""

from __future__ import annotations

import argparse
import re
import zlib
from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import date
from itertools import cycle, groupby
from pathlib import Path

from planproof.plan import Plan, Source, Span, Step, exactly
from planproof.rules import Sentence, as_sentence, core
from planproof.rules.sentence import Scope
from planproof.translate.trained.agreement import agree
from planproof.workflow.defining import define, helped, is_understood
from planproof.workflow.engines import Engines
from training import pairs


def plan_for(sentences: Sequence[Sentence]) -> Plan:
    lowered = tuple(sentence.lower(Scope()) for sentence in sentences)
    people, places = (
        [said for own, said in core.names(lowered) if own == kind] for kind in ("person", "place")
    )
    titles = [said for said in core.phrases(lowered) if zlib.crc32(said.encode()) % 3]
    steps = (
        Step(
            id=f"s{n}",
            title=title.capitalize(),
            start=exactly(start := n % 5 * 1440 + (9 + n // 5 % 9) * 60),
            end=exactly(start + 60),
            who=(who,) if who else (),
            where=where,
        )
        for n, (title, who, where) in enumerate(
            zip(titles, cycle(people or [""]), cycle(places or [None]), strict=False)
        )
    )
    return Plan(
        name="plan",
        steps=tuple(steps),
        span=Span(kind="dated", days=5, first_date=date(2027, 3, 1)),
    )


def outcomes(
    chosen: Sequence[pairs.Pair], only: str, engines: Engines
) -> Iterator[tuple[str, pairs.Pair, Sentence | None]]:
    for _, members in groupby(chosen, lambda pair: pair.group):
        meant = {pair: as_sentence(pair.sentence) for pair in members}
        plans = [plan_for([sentence for sentence in meant.values() if sentence])]
        asked = [pair for pair in meant if re.search(only, f"{pair.marked} => {pair.sentence}")]
        rules = [define(Source(text=pair.text), "hard", plans) for pair in asked]
        for pair, (rule, _) in zip(asked, helped(rules, engines, plans), strict=True):
            if not is_understood(rule):
                yield "not understood" if meant[pair] else "agrees", pair, None
            else:
                same = meant[pair] and agree(meant[pair], rule.sentence)
                yield "agrees" if same else "differs", pair, rule.sentence


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("files", nargs="*", type=Path)
    parser.add_argument("--model", default="none")
    parser.add_argument("--misses", action="store_true", help="list them")
    parser.add_argument("--only", default="", help="the lines that match")
    given, counts = parser.parse_args(), Counter[str]()
    chosen = [pair for pair in pairs.read(given.files) if pair.is_kept_back != bool(given.files)]
    with Engines(given.model) as engines:
        for outcome, pair, reading in outcomes(chosen, given.only, engines):
            counts[outcome] += 1
            if given.misses and given.files and outcome != "agrees":
                print(f"{pair.marked}\n    meant {pair.sentence}\n    read  {reading}")
    shares = (f"{name} {count / counts.total():.1%}" for name, count in sorted(counts.items()))
    print(f"{counts.total()} rules:", ", ".join(shares))


if __name__ == "__main__":
    main()
