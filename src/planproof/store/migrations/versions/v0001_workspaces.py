"""Workspaces, their history and their parts."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "workspaces",
        sa.Column("id", sa.String(32), nullable=False),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("folded", sa.Text, nullable=False),
        sa.Column("writes", sa.Integer, nullable=False),
        sa.Column("latest", sa.Integer, nullable=False),
        sa.Column("is_current", sa.Boolean, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_workspaces"),
        sa.UniqueConstraint("folded", name="uq_workspaces_folded"),
    )
    op.create_table(
        "history",
        sa.Column("workspace", sa.String(32), nullable=False),
        sa.Column("number", sa.Integer, nullable=False),
        sa.Column("action", sa.Text, nullable=False),
        sa.Column("time", sa.BigInteger, nullable=False),
        sa.Column("document", sa.String(32), nullable=False),
        sa.Column("undo_to", sa.Integer),
        sa.Column("redo_to", sa.Integer),
        sa.Column("restores", sa.Integer),
        sa.PrimaryKeyConstraint("workspace", "number", name="pk_history"),
        sa.ForeignKeyConstraint(["workspace"], ["workspaces.id"], name="fk_history_workspace"),
    )
    op.create_table(
        "parts",
        sa.Column("workspace", sa.String(32), nullable=False),
        sa.Column("digest", sa.String(32), nullable=False),
        sa.Column("body", sa.Text, nullable=False),
        sa.PrimaryKeyConstraint("workspace", "digest", name="pk_parts"),
        sa.ForeignKeyConstraint(["workspace"], ["workspaces.id"], name="fk_parts_workspace"),
    )
