"""A profile: what a user says once, to have it in any workspace."""

from __future__ import annotations

from dataclasses import dataclass

from planproof.rules import Strength, as_sentence
from planproof.workflow.workspace.value import Answer, SavedRule


@dataclass(frozen=True, slots=True, kw_only=True)
class KeptRule:
    """A rule apart from any workspace."""

    text: str
    # Never "fact", "critical" or "default": the words themselves tell those.
    strength: Strength = "hard"
    # None: the usual one for its strength.
    strictness: int | None = None
    # The rule sentence that the user confirmed. With none, the text is read anew each time.
    reading: str | None = None
    # The reading was confirmed for other words, so it counts only if these words agree with it.
    reworded: bool = False

    @staticmethod
    def of(saved: SavedRule) -> KeptRule:
        rule = saved.rule
        # A template's English only describes its rule sentence, and must never be read instead.
        is_fixed = rule.confirmed or (rule.origin == "typed" and as_sentence(rule.text) is None)
        is_kept = is_fixed and not rule.left_over and rule.reading != rule.text
        return KeptRule(
            text=" ".join(rule.text.split()),
            strength="hard" if rule.hard else rule.strength,
            strictness=None if saved.strictness in _USUAL else saved.strictness,
            reading=rule.reading if is_kept else None,
        )


_USUAL = (100, 80, 50, 20)


@dataclass(frozen=True, slots=True, kw_only=True)
class Profile:
    name: str
    # Sentences as in a request: who there is, and the tasks that come round every time.
    people: tuple[str, ...] = ()
    tasks: tuple[str, ...] = ()
    # A table of tasks, as CSV.
    table: str = ""
    # Facts, such as pay and weekly availability, are rules too.
    rules: tuple[KeptRule, ...] = ()
    glossary: tuple[str, ...] = ()
    # About matches: whether a phrase means the steps with some title.
    answers: tuple[Answer, ...] = ()
