"""What no engine can prove: matters of taste, and things that look wrong."""
