"""Sentences of nl2spec and Lang2LTL, read by planproof and compared with their formulas."""
