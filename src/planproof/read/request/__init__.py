"""Reads a request in everyday English, with no model."""

from planproof.read.request.reading import read_request
from planproof.read.request.stated import StatedRule, stated_rules, verbatim

__all__ = ["StatedRule", "read_request", "stated_rules", "verbatim"]
