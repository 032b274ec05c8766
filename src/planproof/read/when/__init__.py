"""When a step happens: first as it was written, then as minutes on the plan's span."""
