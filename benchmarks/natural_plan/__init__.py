"""NATURAL PLAN meetings and trips, solver-only: an adapter writes the tasks and rule sentences."""
