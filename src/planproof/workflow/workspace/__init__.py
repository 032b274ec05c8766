"""Define, verify and refine, as operations on a workspace."""
