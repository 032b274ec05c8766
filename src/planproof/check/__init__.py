"""The evaluator: the engine that defines what a rule means, and finds where it fails."""

from planproof.check.checker import Checker, evaluate

__all__ = ["Checker", "evaluate"]
