import os
from dataclasses import replace
from datetime import date

from planproof.check import evaluate
from planproof.plan import HOUR, Facts, Request, Span, Step, Task, exactly
from planproof.rules import Match, Matches, Rule, core, parse_sentence
from planproof.rules.matches import names_in
from planproof.solve import build, repair

# Raise it for a longer hunt.
EXAMPLES = int(os.environ.get("SOLVE_EXAMPLES", "60"))
MONDAY = date(2027, 3, 1)


def days(count=1, **more):
    return Span("dated", count, MONDAY, **more)


def clock(text):
    """Minutes from "09:30", or from "2 09:30" for the second day after the first."""
    *day, time = text.split()
    hours, minutes = time.split(":")
    return (int(day[0]) if day else 0) * 24 * HOUR + int(hours) * HOUR + int(minutes)


def task(title, minutes=60, *, id=None, **more):
    own = {key: more.pop(key) for key in list(more) if key in Task.__dataclass_fields__}
    duration = exactly(minutes) if isinstance(minutes, int) else minutes
    return Task(Step(id=id or title, title=title, duration=duration, **more), **own)


def request(*tasks, span=None, from_table=False, **facts):
    return Request(tasks=tasks, span=span or days(), facts=Facts(**facts), from_table=from_table)


def rules_from(*sentences):
    """A sentence is hard unless it comes as (strength, sentence)."""
    pairs = [("hard", one) if isinstance(one, str) else one for one in sentences]
    return [Rule(text=text, sentence=parse_sentence(text), strength=how) for how, text in pairs]


def plain_matches(plan, rules):
    """A phrase means the steps whose titles hold it, and a name only itself."""
    nodes = tuple(rule.formula or rule.objective for rule in rules)
    return Matches(
        {
            phrase: {step.id: Match(phrase in step.title.lower()) for step in plan.steps}
            for phrase in core.phrases(nodes)
        },
        {
            (kind, said): dict.fromkeys(names_in(plan, kind), Match(False))
            for kind, said in core.names(nodes)
        },
    )


def unsure(matches, phrase, step_id):
    row = {**matches.steps[phrase], step_id: Match(None)}
    return replace(matches, steps={**matches.steps, phrase: row})


def times(plan):
    return {step.id: (step.start.low, step.end.low) for step in plan.steps}


def built(asked, *sentences, seconds=60, **options):
    rules = rules_from(*sentences)
    return build(asked, rules, plain_matches(asked.as_plan(), rules), seconds=seconds, **options)


def mended(plan, *sentences, **options):
    rules = rules_from(*sentences)
    return repair(plan, rules, plain_matches(plan, rules), seconds=60, **options)


def verdicts(candidate, *sentences):
    rules = rules_from(*sentences)
    return [evaluate(rule.formula, candidate.plan, candidate.matches).verdict for rule in rules]
