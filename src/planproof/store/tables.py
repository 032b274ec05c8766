"""The tables as they are now. A change needs a file in migrations/versions, named in SCHEMA."""

from __future__ import annotations

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    ForeignKey,
    Integer,
    LargeBinary,
    MetaData,
    String,
    Table,
    Text,
    UniqueConstraint,
)

SCHEMA = "0003"
metadata = MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "ix": "ix_%(table_name)s_%(column_0_name)s",
        "uq": "uq_%(table_name)s_%(column_0_name)s",
    }
)

users = Table(
    "users",
    metadata,
    Column("id", String(32), primary_key=True),
    Column("name", Text, nullable=False),
    Column("folded", Text, nullable=False, unique=True),
    # The digest of the user's token. With none, nobody can sign in as them.
    Column("token", String(64), index=True),
    # How often anything of theirs has been written.
    Column("pulse", BigInteger, nullable=False),
)
workspaces = Table(
    "workspaces",
    metadata,
    # Random, so that a revision of a deleted workspace never fits a new one of the same name.
    Column("id", String(32), primary_key=True),
    Column("name", Text, nullable=False),
    # The name without its capitals.
    Column("folded", Text, nullable=False),
    # How often it has been written. Each write requires the count that its change began from.
    Column("writes", Integer, nullable=False),
    # The number of the last entry of its history.
    Column("latest", Integer, nullable=False),
    Column("is_current", Boolean, nullable=False),
    Column("owner", ForeignKey("users.id"), nullable=False),
    # What `writes` was after the last write that was not a job's.
    Column("by_hand", Integer, nullable=False),
    UniqueConstraint("owner", "folded"),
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
shelf = Table(
    "shelf",
    metadata,
    Column("id", String(32), primary_key=True),
    Column("owner", ForeignKey("users.id", ondelete="CASCADE"), nullable=False),
    Column("kind", Text, nullable=False),
    Column("name", Text, nullable=False),
    Column("folded", Text, nullable=False),
    Column("body", LargeBinary, nullable=False),
    Column("revision", String(32), nullable=False),
    Column("time", BigInteger, nullable=False),
    # Whether every user may read it.
    Column("for_team", Boolean, nullable=False),
    UniqueConstraint("owner", "kind", "folded"),
)
shares = Table(
    "shares",
    metadata,
    Column("document", ForeignKey("shelf.id", ondelete="CASCADE"), primary_key=True),
    Column("reader", ForeignKey("users.id", ondelete="CASCADE"), primary_key=True),
)
jobs = Table(
    "jobs",
    metadata,
    Column("id", String(100), primary_key=True),
    Column("owner", ForeignKey("users.id", ondelete="CASCADE"), nullable=False),
    Column("workspace", ForeignKey("workspaces.id", ondelete="CASCADE"), index=True),
    # Microseconds since 1970, when it was ordered.
    Column("time", BigInteger, nullable=False),
    # As JSON: what was asked for, how far it has got, and a pasted reply that it has yet to read.
    Column("ordered", Text, nullable=False),
    Column("shown", Text, nullable=False),
    Column("reply", Text),
    Column("is_under_way", Boolean, nullable=False, index=True),
    # How often it has been taken up. Only the latest run may write.
    Column("runs", Integer, nullable=False),
    # Its owner's pulse when it last changed.
    Column("pulse", BigInteger, nullable=False),
)
