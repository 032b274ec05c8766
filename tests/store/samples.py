"""Workspaces to store."""

from dataclasses import replace
from datetime import date
from decimal import Decimal
from fractions import Fraction

from planproof.explain import Gap
from planproof.judge.opinions import Opinion, Taste
from planproof.plan import Money, Plan, Source, Span, Step, exactly
from planproof.rules import Rule, parse_sentence
from planproof.rules.readings import Ambiguity, Choice
from planproof.workflow.settings import Settings
from planproof.workflow.workspace.value import (
    Answer,
    File,
    Record,
    SavedConflict,
    SavedRule,
    Version,
    WayOut,
    Workspace,
)


def rule(sentence, **fields):
    return Rule(**{"text": sentence, "sentence": parse_sentence(sentence), **fields})


def plan(name, count=3):
    steps = tuple(
        Step(
            id=f"s{n}",
            title=f"Stall {n} of {name}",
            start=exactly(540 + n * 60),
            end=exactly(585 + n * 60),
            who=("Zoë",),
            cost=Money(Decimal("12.50"), "EUR"),
            uses={"table": Fraction(1, 3)},
        )
        for n in range(1, count + 1)
    )
    return Plan(name=name, steps=steps, span=Span("dated", 10, date(2027, 5, 3)))


def with_rule(workspace, word):
    added = rule(f'there is a "{word}"')
    return workspace.with_rule(SavedRule(id=workspace.next_rule_id, rule=added))


def with_plan(workspace, count=3):
    name = workspace.next_plan_id
    return workspace.with_version(Version(id=name, plan=plan(name, count), made_by="built"))


def everything():
    """Each field of each stored class differs from its default somewhere in this."""
    soon = 'every "meal" is followed by "pill" within 30 minutes'
    pills = SavedRule(
        id="r1",
        rule=rule(
            soon,
            text="pills after meals, roughly\u00a0“soon”",
            strength="high",
            priority="low",
            origin="model",
            confirmed=True,
            left_over="roughly",
            advice="Say how soon.",
            source=Source("rules.txt", 4, "pills after meals"),
            id="r1",
        ),
        state="off",
        strictness=71,
        came_from="request",
        read_with=('your glossary: "meds" stands for "pill"',),
        first_text="pills after meals",
        first_strength="low",
        words="she needs her pills after meals",
        ambiguity=Ambiguity("How soon?", (Choice("within 30 minutes", parse_sentence(soon)),)),
        edited=True,
    )
    taste = SavedRule(id="r3", rule=Rule(text="cosy", sentence=None, strength="low"), strictness=20)
    revised = Version(
        id="p3",
        plan=plan("p3", 2),
        made_by="revised",
        parent="p1",
        batch=2,
        offered=False,
        round=2,
        feedback="fewer stalls'); --",
        model="ollama:small",
        defaults=(rule('"lunch" comes first', strength="default", origin="built-in"),),
        asked=(rule('"lunch" starts at 13:00'),),
        records=(
            Record(rule_id="r1", text="pills", hard=True, verdict="broken", explanation="None."),
            Record(rule_id=None, text="hours", hard=False, verdict="holds", explanation=""),
        ),
        opinion=Opinion(
            model="ollama:small",
            preferences=("cosy",),
            tastes=(
                Taste(
                    preference="cosy",
                    level="partly",
                    reason="It is busy.",
                    steps=("s1",),
                    suggestion="Drop one.",
                ),
            ),
            stars=3,
        ),
        notes=("A note.",),
    )
    ways_out = (
        WayOut(text="Allow more", rule_id="r1", reading=soon, gives_up="Time", plan_id="p3"),
        WayOut(text="Drop", rule_id=None, default="hours", reading=None, gives_up="", plan_id="p3"),
    )
    return Workspace(
        name="Fête ☀",
        request="Plan the fête.\r\nIt is on Saturday.\x00",
        today=date(2027, 4, 30),
        tasks=File(name="tasks.csv", data=b"Task,Duration\nBunting,1h\n"),
        busy=(File(name="zoe.ics", data=bytes(range(256)), who="Zoë"),),
        rules=(pills, taste, SavedRule(id="r4", rule=rule('ltl: G("meal" -> F tag:meds)'))),
        rules_made=5,
        dismissed=("no dogs",),
        versions=(Version(id="p1", plan=plan("fete.md"), made_by="brought"), revised),
        plans_undone=1,
        picked="p1",
        answers=(Answer(gap=Gap("match", "Stall 1", "meal"), value="yes"),),
        settings=Settings(
            count=2,
            seconds=2.5,
            rounds=1,
            repair=False,
            judge=False,
            stars=False,
            strict=True,
            sample=-7,
            no_defaults=("meals",),
        ),
        conflict=SavedConflict(
            rules=("pills",), readings=(soon,), minimal=True, explanation="No.", ways_out=ways_out
        ),
        notes=("Found 2 rules.",),
        glossary=("meds means pill", "the morning is 7 to 11"),
        standing=("Staff are Zoë and Bo.", "Every day:\n- sweep (15 min)"),
    )


def asking(workspace, request):
    return replace(workspace, request=request)
