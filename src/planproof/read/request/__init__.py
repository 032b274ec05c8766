"""Reads a request in everyday English, with no model."""

from planproof.read.request.reading import read_request
from planproof.read.request.stated import StatedRule, stated_rules, verbatim
from planproof.read.request.words import usual_minutes

__all__ = ["StatedRule", "read_request", "stated_rules", "usual_minutes", "verbatim"]
