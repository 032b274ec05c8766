"""From a wish to what it demands of a plan, and from there to the solver."""
