"""A second verdict from the Storm model checker: the plan as a model, each rule as a property."""

from planproof.storm.checker import Confirmation, Outcome, Storm, available
from planproof.storm.files import write_prism
from planproof.storm.questions import supports
from planproof.storm.temporal import prism_property

__all__ = [
    "Confirmation",
    "Outcome",
    "Storm",
    "available",
    "prism_property",
    "supports",
    "write_prism",
]
