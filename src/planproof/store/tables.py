"""The tables as they are now. A change needs a file in migrations/versions, named in SCHEMA."""

from __future__ import annotations

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    ForeignKey,
    Integer,
    MetaData,
    String,
    Table,
    Text,
)

SCHEMA = "0002"
metadata = MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "uq": "uq_%(table_name)s_%(column_0_name)s",
    }
)

workspaces = Table(
    "workspaces",
    metadata,
    # Random, so that a revision of a deleted workspace never fits a new one of the same name.
    Column("id", String(32), primary_key=True),
    Column("name", Text, nullable=False),
    # The name without its capitals.
    Column("folded", Text, nullable=False, unique=True),
    # How often it has been written. Each write requires the count that its change began from.
    Column("writes", Integer, nullable=False),
    # The number of the last entry of its history.
    Column("latest", Integer, nullable=False),
    Column("is_current", Boolean, nullable=False),
)
history = Table(
    "history",
    metadata,
    Column("workspace", ForeignKey("workspaces.id"), primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("action", Text, nullable=False),
    # Seconds since 1970, in UTC.
    Column("time", BigInteger, nullable=False),
    Column("document", String(32), nullable=False),
    Column("undo_to", Integer),
    Column("redo_to", Integer),
    Column("restores", Integer),
)
parts = Table(
    "parts",
    metadata,
    Column("workspace", ForeignKey("workspaces.id"), primary_key=True),
    Column("digest", String(32), primary_key=True),
    Column("body", Text, nullable=False),
)
# What is kept with a workspace, outside its history: its layout, and how far each job has got.
attachments = Table(
    "attachments",
    metadata,
    Column("workspace", ForeignKey("workspaces.id"), primary_key=True),
    Column("name", String(100), primary_key=True),
    Column("body", Text, nullable=False),
)
