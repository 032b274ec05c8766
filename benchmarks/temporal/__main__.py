"""python -m benchmarks.temporal FOLDER [--model NAME] [--part NAME] [--named] [--misses]

FOLDER holds lang2ltl/symbolic.csv and nl2spec/expert_LTL_dataset.txt. Each sentence is read as a
rule about a plan whose steps are its propositions. docs/temporal.md gives the method.
"""

from __future__ import annotations

import argparse
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from benchmarks.temporal import judge, sets
from planproof.plan import InputError, Plan, Source, Span, Step
from planproof.rules import Sentence
from planproof.workflow.defining import define_all, is_understood
from planproof.workflow.engines import Engines


def reading_of(pair: sets.Pair, engines: Engines) -> Sentence | None:
    titles = enumerate(pair.label.propositions)
    steps = tuple(Step(id=f"s{n}", title=title, position=n) for n, title in titles)
    plan = Plan(name="plan", steps=steps, span=Span(kind="order"))
    try:
        [rule] = define_all([Source(text=pair.text)], (), [plan], engines)
    except InputError:
        return None
    return rule.sentence if is_understood(rule) else None


def is_right(pair: sets.Pair, reading: Sentence, one_at_a_time: bool) -> bool:
    """The labels are for endless traces, so they do not say whether X needs a next moment."""
    labels = (pair.label, judge.with_weak_next(pair.label))
    return any(judge.means(reading, label, one_at_a_time) for label in labels)


def report(pairs: Sequence[sets.Pair], engines: Engines, misses: bool) -> None:
    counts, kinds, alike = Counter[str](), Counter[str](), []
    for pair in pairs:
        reading, outcome = reading_of(pair, engines), "not read"
        counts["impossible"] += not judge.can_hold(pair.label, pair.is_route)
        if reading:
            outcome = "right" if is_right(pair, reading, pair.is_route) else "wrong"
            if form := judge.ltl_form(reading, pair.label):
                alike.append(judge.similarity(str(form), str(pair.label)))
            if outcome == "wrong":
                kinds.update(judge.error_kinds(form, pair.label))
            else:
                counts["proved"] += form is not None
                counts["weak"] += not judge.means(reading, pair.label, pair.is_route)
                counts["overlapping"] += is_right(pair, reading, one_at_a_time=False)
        counts[outcome] += 1
        if misses and outcome != "right":
            print(f"{outcome}: {pair.text}\n    label {pair.label}\n    read  {reading}")
    total = len(pairs)
    shares = (f"{o} {counts[o]} ({counts[o] / total:.1%})" for o in ("right", "wrong", "not read"))
    print(f"{pairs[0].part}, {total} sentences:", ", ".join(shares))
    print(
        f"  of the right: {counts['proved']} proved and the rest tried on traces;"
        f" {counts['weak']} only with a weak X; {counts['overlapping']} also if steps may overlap"
    )
    print(
        f"  Levenshtein similarity: {sum(alike) / max(len(alike), 1):.1%} over the {len(alike)}"
        f" with an LTL form, {sum(alike) / total:.1%} over all"
    )
    print("  errors:", ", ".join(f"{kind} {n}" for kind, n in sorted(kinds.items())) or "none")
    print(f"  labels that no finite trace keeps: {counts['impossible']}")


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--model", default="none")
    parser.add_argument("--part", choices=sets.PARTS, help="only this part")
    parser.add_argument("--named", action="store_true", help="put places for the letters")
    parser.add_argument("--misses", action="store_true", help=f"list those of {sets.OPEN_PART}")
    given = parser.parse_args(arguments)
    if given.misses and given.part not in (None, sets.OPEN_PART):
        parser.error(f"{given.part} stays unread. Only {sets.OPEN_PART} has its misses listed.")
    try:
        pairs = [pair.named() if given.named else pair for pair in sets.read(given.folder)]
    except (OSError, KeyError, ValueError) as error:
        parser.error(f"{given.folder} does not hold the two data sets as published: {error}")
    only = sets.OPEN_PART if given.misses else given.part
    with Engines(given.model) as engines:
        for part in [only] if only else sets.PARTS:
            if chosen := [pair for pair in pairs if pair.part == part]:
                report(chosen, engines, given.misses)


if __name__ == "__main__":
    main()
