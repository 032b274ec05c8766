"""Workspaces and their history, kept in a database."""
