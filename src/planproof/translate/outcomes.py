"""What becomes of a sentence that a model wrote for a rule."""

from __future__ import annotations

from dataclasses import dataclass, replace

from planproof.rules import Rule, Sentence
from planproof.rules.readings import Ambiguity, Choice


@dataclass(frozen=True, slots=True)
class Outcome:
    """A sentence to use, or one to offer with the reason for doubting it, or why there is none."""

    sentence: Sentence | None = None
    doubt: str = ""

    @property
    def accepted(self) -> bool:
        return self.sentence is not None and not self.doubt

    @property
    def offer(self) -> Ambiguity | None:
        if self.sentence is None or self.accepted:
            return None
        question = f"Is this what you meant? {self.doubt}"
        return Ambiguity(question, (Choice("the model's reading", self.sentence),))

    def applied_to(self, rule: Rule) -> Rule:
        if self.accepted:
            read = replace(rule, sentence=self.sentence, left_over="", advice="")
            return replace(read, origin="model", confirmed=False)
        return advised(rule, self.sentence, self.doubt)


def advised(rule: Rule, suggested: Sentence | None, doubt: str = "") -> Rule:
    offer = f"A model suggests the rule sentence `{suggested}`." if suggested else ""
    return replace(rule, advice=" ".join(filter(None, (rule.advice, offer, doubt))))
