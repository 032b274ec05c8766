"""What the assistant should do next. Each result has it, as clients may drop instructions."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from planproof.explain import listed, quoted
from planproof.mcp.sentences import is_sentence
from planproof.plan import Plan
from planproof.rules import Statement, as_sentence, core
from planproof.rules.matches import names_in
from planproof.rules.sentence import Scope
from planproof.workflow import CheckedPlan, CheckedRule, Report, Translation

PINS = (
    "Pinned steps cannot change. If one may, clear its Pinned cell and call again. If only its "
    'people may, keep it pinned and add "swappable" to its Tags.'
)
_REWRITE = 'Write each as a rule sentence; the reference topic "rules" has the wordings.'


def after_translating(found: Sequence[Translation]) -> list[str]:
    said = ['Show the user each "reading" with its "gloss", and ask whether it is what they mean.']
    if unread := [quoted(one.text) for one in found if not one.understood]:
        said.insert(0, f"Not understood, or only in part: {listed(unread)}. {_REWRITE}")
    return said


def after_report(report: Report) -> list[str]:
    if report.conflict:
        return [
            "No plan keeps every hard rule. First see that the conflict's readings and the tasks "
            "are what the user meant. Then tell them the conflict and any ways out, and let them "
            "choose. Never loosen or drop a rule unasked."
        ]
    if not report.plans:
        return [
            "No plan was found in the time, which does not show that there is none. Call again "
            'with more "seconds", or with fewer tasks or days.'
        ]
    best = report.plans[0]
    said = [_verdict(best), *_open_points(best), *_silent_passes(best)]
    if any(note.startswith("Not used from the request") for note in report.notes):
        said.append(
            'Part of the request was not used, so nothing is proved about it: see "notes". '
            "Give it as a task or a rule sentence."
        )
    if others := [one.plan.name for one in report.plans[1:] if one.verdict != "holds"]:
        said.append(f"Not proved to keep the hard rules: {listed(others)}.")
    return said


def _verdict(checked: CheckedPlan) -> str:
    if checked.verdict == "broken":
        return (
            "A hard rule is broken. Tell the user which and why. Change the plan, or let repair "
            "do it, and check again."
        )
    if checked.verdict == "unknown":
        return "NOT PROVED. Do not tell the user that the plan keeps the rules."
    if not any(rule.hard and rule.checked_by and not rule.default for rule in checked.rules):
        return "No hard rule was given, so none of the user's has been proved."
    return (
        "Every hard rule is proved, for the readings, steps and matches given here. Show the user "
        "the readings with the plan. If you change the plan at all, check it again."
    )


def _open_points(checked: CheckedPlan) -> Iterator[str]:
    rules = [rule for rule in checked.rules if rule.default is None and not rule.is_goal]
    unknown = [rule for rule in rules if rule.verdict == "unknown"]
    if unread := [quoted(rule.text) for rule in unknown if rule.hard and rule.reading is None]:
        yield f"Not understood, so not checked: {listed(unread)}. {_REWRITE}"
    if any(gap.kind == "match" for rule in unknown for gap in rule.gaps):
        yield (
            'Some matches are unsure. Add the "means" lines that the "questions" offer to the '
            "rules, and call again. Answer by what the steps really are, never by the verdict "
            "that you want; if you do not know, ask the user."
        )
    if any(r.reading and r.questions and {g.kind for g in r.gaps} != {"match"} for r in unknown):
        yield (
            'Settle the "questions" of the unknown rules and call again. Ask the user for what '
            "you do not know: a made-up time, price or name would make the proof worthless."
        )
    if any(rule.default and rule.verdict == "broken" for rule in checked.rules):
        yield (
            'A rule with a "default" name is broken. That is common sense which planproof added '
            "and which gave way; it is none of the user's rules."
        )
    if any(rule.assumptions for rule in rules):
        yield 'Some verdicts rest on "assumptions". Tell the user those that could be wrong.'
    if missed := [quoted(r.text) for r in rules if not r.hard and r.verdict == "broken"]:
        yield f"Tell the user which preferences are missed: {listed(missed)}."
    if taste := [quoted(r.text) for r in unknown if not r.hard and r.reading is None]:
        yield f"Not understood or judged: {listed(taste)}. Give any view of yours as an opinion."


def _silent_passes(checked: CheckedPlan) -> Iterator[str]:
    """How a rule can be proved and still not be what the user meant."""
    rules = [rule for rule in checked.rules if rule.default is None and rule.reading]
    if guessed := [quoted(rule.text) for rule in rules if not is_sentence(rule.text)]:
        yield (
            f"The reading of {listed(guessed)} is a parser's guess at English. "
            "See that it says the same; if not, write the rule sentence yourself."
        )
    holding = [rule for rule in rules if rule.verdict == "holds"]
    if idle := [quoted(p) for rule in holding for p, steps in rule.matches.items() if not steps]:
        yield (
            f"No step is known to be {listed(idle, 'or')}, and a rule may hold just because of "
            'that. If a step is one, add a "means" line.'
        )
    if strangers := [name for rule in holding for name in _not_in(checked.plan, rule)]:
        yield (
            f"The plan has no {listed(strangers, 'or')}, and a rule may hold just because of "
            "that. See that it is spelt as in the plan."
        )


def _not_in(plan: Plan, rule: CheckedRule) -> list[str]:
    sentence = as_sentence(rule.reading or "")
    formula = sentence.lower(Scope()) if isinstance(sentence, Statement) else None
    tags = {tag.casefold() for step in plan.steps for tag in step.tags}
    people = {name.casefold() for name in names_in(plan, "person")}
    found = [f"tag:{tag}" for tag in core.tags(formula) if tag.casefold() not in tags]
    named = [name for kind, name in core.names(formula) if kind == "person"]
    return found + [f"person {quoted(name)}" for name in named if name.casefold() not in people]
