"""The trained translator: a second reader of English, beside the parser."""
