"""Rules: their grammar, their patterns, the core that they lower to, and what checking gives."""
