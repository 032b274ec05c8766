"""Proposing the rules that the user may have forgotten."""

from __future__ import annotations

from dataclasses import replace

from planproof.plan import ModelError
from planproof.plan.days import counted
from planproof.rules import Fact
from planproof.workflow.defining import helped, is_understood
from planproof.workflow.engines import Engines
from planproof.workflow.workspace.readings import new_rule, plans_of, read_anyway
from planproof.workflow.workspace.value import Workspace

MOST_SUGGESTIONS = 8


def suggest_rules(workspace: Workspace, engines: Engines) -> Workspace:
    """Each says why. None is like a rule that there is, or one that the user has deleted."""
    # Pydantic is slow to import.
    from planproof.judge.forgotten import forgotten_by_model, forgotten_rules, is_covered

    plans, model, failure = plans_of(workspace), engines.model, ""

    known = [saved.rule for saved in workspace.rules] + [
        read_anyway(text, "hard", plans) for text in workspace.dismissed
    ]
    known += [rule for version in workspace.candidates for rule in version.defaults]
    found = forgotten_rules(workspace.request, plans, known)
    if model is not None and model.capable and (plans or workspace.request.strip()):
        texts = [*(saved.rule.text for saved in workspace.rules), *(one.text for one in found)]
        try:
            found += forgotten_by_model(workspace.request, plans, texts, workspace.dismissed, model)
        except ModelError as error:
            failure = f"The model could not suggest any: {error}"
    before = workspace.rules_made
    rules = helped(
        [read_anyway(one.text, "hard" if one.hard else "medium", plans) for one in found],
        engines if model and model.capable else None,
        plans,
    )
    for one, (rule, _) in zip(found, rules, strict=True):
        sentence, room = rule.sentence, workspace.rules_made - before < MOST_SUGGESTIONS
        usable = is_understood(rule) and not isinstance(sentence, Fact)
        if sentence and usable and room and not is_covered(sentence, known):
            known.append(rule)
            # The user did not type it, even if it is a rule sentence.
            origin = "parsed" if rule.origin == "typed" else rule.origin
            saved = new_rule(replace(rule, origin=origin, confirmed=False))
            saved = replace(saved, state="proposed", came_from="suggestion", words=one.why)
            workspace = replace(
                workspace.with_rule(replace(saved, id=workspace.next_rule_id)),
                conflict=workspace.conflict,
            )
    count = workspace.rules_made - before
    told = f"Suggested {counted(count, 'rule')}. None applies until you accept it."
    return workspace.noting(told if count else "There is no rule to suggest.", failure)
