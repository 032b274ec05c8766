"""The tools that a chat assistant calls."""
