"""Lists of rules: in text, in Markdown and in tables."""
