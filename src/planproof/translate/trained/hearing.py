"""What the trained translator makes of some rules."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING, Any

from planproof.models.scoring import Scorer
from planproof.plan import DAY, HOUR, Hours
from planproof.rules import Fact, Sentence, as_sentence
from planproof.rules import patterns as p
from planproof.translate.scan import scan
from planproof.translate.setting import Setting
from planproof.translate.tokens import content, has
from planproof.translate.trained.agreement import agree
from planproof.translate.trained.wording import Wording
from planproof.translate.variants import changed

if TYPE_CHECKING:
    from planproof.models.encoders import Deberta

WEIGHTS = Path(__file__).with_name("weights.npz")
MOST_WORDS = 100
_CHATTER_FROM = 0.5
_WORTH_PARSING = 0.01
_EVENING, _DAWN = 20 * HOUR, 4 * HOUR


@dataclass(frozen=True)
class Hearing:
    # The rule without its chatter.
    core: str
    # The likeliest first, with their chances.
    sentences: Sequence[tuple[Sentence, float]] = ()

    def chance_of(self, sentence: Sentence) -> float:
        """However it is worded."""
        return sum(chance for own, chance in self.sentences if agree(own, sentence))


def hear(texts: Sequence[str], setting: Setting, scorer: Scorer) -> list[Hearing]:
    wordings = [Wording.of(text, setting) for text in texts]
    asked = [one for one in wordings if one.pieces and len(one.spans) <= MOST_WORDS]
    hints = [wording.hints(setting) for wording in asked]

    def run(deberta: Deberta, wanted: Sequence[int]) -> Iterator[tuple[int, str]]:
        from planproof.translate.trained.network import DEPTHS, loaded

        told = [(asked[n].text, asked[n].spans) for n in wanted]
        for at, states in deberta.word_states(told, DEPTHS):
            heard = loaded(WEIGHTS).hear(asked[wanted[at]], states, hints[wanted[at]])
            yield at, json.dumps(heard)

    keys = [(_version(), one.text, one.pieces, own) for one, own in zip(asked, hints, strict=True)]
    heard = dict(zip((one.text for one in asked), scorer.derived(keys, run), strict=True))
    return [_hearing(wording, heard.get(wording.text), setting) for wording in wordings]


@cache
def _version() -> str:
    return hashlib.sha256(WEIGHTS.read_bytes()).hexdigest()


def _hearing(wording: Wording, heard: str | None, setting: Setting) -> Hearing:
    if heard is None:
        return Hearing(wording.text)
    chatter, written = json.loads(heard)
    runs = groupby(range(len(chatter)), lambda at: chatter[at] >= _CHATTER_FROM)
    asides = [list(run) for is_chatter, run in runs if is_chatter]
    idle = [at for run in asides if not _may_bind(wording, run, setting) for at in run]
    read = ((as_sentence(text), chance) for text, chance in written if chance >= _WORTH_PARSING)
    usable = [(s, chance) for s, chance in read if s and not isinstance(s, Fact)]
    return Hearing(wording.without(idle), [(changed(s, _to_dawn), chance) for s, chance in usable])


def _may_bind(wording: Wording, aside: Sequence[int], setting: Setting) -> bool:
    """An exception, or a figure for something in the plan, is never taken for chatter."""
    tokens = scan(wording.text[wording.spans[aside[0]][0] : wording.spans[aside[-1]][1]], setting)
    is_planned = any(setting.titled(token.key) for token in content(tokens))
    return has(tokens, "except|unless") or (is_planned and has(tokens, "CLOCK|DAYS|LENGTH|MONEY"))


def _to_dawn(part: Any) -> Any:
    """As for the parser, "nothing after 11pm" rules out 01:00."""
    match part:
        case p.NoneBeyond(steps, "after", clock) if not isinstance(steps, p.On):
            return p.NoneBetween(steps, Hours(clock, _DAWN)) if _EVENING <= clock < DAY else None
    return None
