"""Reads a request in everyday English, with no model."""

from planproof.read.request.reading import read_request

__all__ = ["read_request"]
