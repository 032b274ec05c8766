"""Rules: their grammar, their patterns, the core that they lower to, and what checking gives."""

from planproof.rules.grammar import as_sentence, checked, meant_as_sentence, parse_sentence
from planproof.rules.matches import Assumption, Match, Matches
from planproof.rules.rule import Rule, Strength
from planproof.rules.scene import Scene
from planproof.rules.sentence import Fact, Gloss, Goal, Sentence, SentenceError, Statement
from planproof.rules.verdicts import Doubt, Finding, Verdict, Witness

__all__ = [
    "Assumption",
    "Doubt",
    "Fact",
    "Finding",
    "Gloss",
    "Goal",
    "Match",
    "Matches",
    "Rule",
    "Scene",
    "Sentence",
    "SentenceError",
    "Statement",
    "Strength",
    "Verdict",
    "Witness",
    "as_sentence",
    "checked",
    "meant_as_sentence",
    "parse_sentence",
]
