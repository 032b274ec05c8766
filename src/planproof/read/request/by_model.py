"""The rules in a request that only a capable model finds."""

from __future__ import annotations

import json
from collections.abc import Sequence
from pathlib import Path

from pydantic import BaseModel

from planproof.models import Model
from planproof.read.request.stated import StatedRule, verbatim

_MOST_RULES = 30


class Found(BaseModel):
    quote: str
    rule: str
    must: bool


class Reply(BaseModel):
    rules: list[Found]


def further_rules(text: str, known: Sequence[StatedRule], model: Model) -> list[StatedRule]:
    """A rule that does not quote the request is dropped. Raises ModelError."""
    instructions = (Path(__file__).with_name("prompts") / "rules.txt").read_text("utf-8")
    told = {"request": text, "found": [rule.text for rule in known]}
    reply = model.ask(instructions, json.dumps(told, ensure_ascii=False), Reply, max_tokens=3000)
    taken = [rule.words for rule in known if verbatim(rule.text, rule.words)]
    rules = []
    for found in reply.rules[:_MOST_RULES]:
        words = verbatim(found.quote.strip(" .,;"), text)
        if words and not any(words in other for other in taken):
            rules.append(StatedRule(" ".join(found.rule.split()) or words, words, found.must))
    return list(dict.fromkeys(rules))
