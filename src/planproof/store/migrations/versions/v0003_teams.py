"""Users, what each owns, their shelves and their jobs. All that is there is the local user's."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    users = op.create_table(
        "users",
        sa.Column("id", sa.String(32), nullable=False),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("folded", sa.Text, nullable=False),
        sa.Column("token", sa.String(64)),
        sa.Column("pulse", sa.BigInteger, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_users"),
        sa.UniqueConstraint("folded", name="uq_users_folded"),
    )
    op.create_index("ix_users_token", "users", ["token"])
    op.bulk_insert(users, [{"id": "local", "name": "local", "folded": "local", "pulse": 0}])
    if op.get_bind().dialect.name == "sqlite":
        _make_workspaces_anew()
    else:
        _alter_workspaces()
    op.create_table(
        "shelf",
        sa.Column("id", sa.String(32), nullable=False),
        sa.Column("owner", sa.String(32), nullable=False),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("folded", sa.Text, nullable=False),
        sa.Column("body", sa.LargeBinary, nullable=False),
        sa.Column("revision", sa.String(32), nullable=False),
        sa.Column("time", sa.BigInteger, nullable=False),
        sa.Column("for_team", sa.Boolean, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_shelf"),
        sa.UniqueConstraint("owner", "kind", "folded", name="uq_shelf_owner"),
        _goes_with("shelf", "owner", "users"),
    )
    op.create_table(
        "shares",
        sa.Column("document", sa.String(32), nullable=False),
        sa.Column("reader", sa.String(32), nullable=False),
        sa.PrimaryKeyConstraint("document", "reader", name="pk_shares"),
        _goes_with("shares", "document", "shelf"),
        _goes_with("shares", "reader", "users"),
    )
    op.create_table(
        "jobs",
        sa.Column("id", sa.String(100), nullable=False),
        sa.Column("owner", sa.String(32), nullable=False),
        sa.Column("workspace", sa.String(32)),
        sa.Column("time", sa.BigInteger, nullable=False),
        sa.Column("ordered", sa.Text, nullable=False),
        sa.Column("shown", sa.Text, nullable=False),
        sa.Column("reply", sa.Text),
        sa.Column("is_under_way", sa.Boolean, nullable=False),
        sa.Column("runs", sa.Integer, nullable=False),
        sa.Column("pulse", sa.BigInteger, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_jobs"),
        _goes_with("jobs", "owner", "users"),
        _goes_with("jobs", "workspace", "workspaces"),
    )
    op.create_index("ix_jobs_workspace", "jobs", ["workspace"])
    op.create_index("ix_jobs_is_under_way", "jobs", ["is_under_way"])


def _goes_with(table: str, column: str, other: str) -> sa.ForeignKeyConstraint:
    name = f"fk_{table}_{column}"
    return sa.ForeignKeyConstraint([column], [f"{other}.id"], name=name, ondelete="CASCADE")


def _make_workspaces_anew() -> None:
    """SQLite cannot drop a constraint. The rows that point here are whole again by the commit."""
    op.execute("PRAGMA defer_foreign_keys = ON")
    op.execute("CREATE TABLE earlier AS SELECT * FROM workspaces")
    op.drop_table("workspaces")
    op.create_table(
        "workspaces",
        sa.Column("id", sa.String(32), nullable=False),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("folded", sa.Text, nullable=False),
        sa.Column("writes", sa.Integer, nullable=False),
        sa.Column("latest", sa.Integer, nullable=False),
        sa.Column("is_current", sa.Boolean, nullable=False),
        sa.Column("owner", sa.String(32), nullable=False),
        sa.Column("by_hand", sa.Integer, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_workspaces"),
        sa.UniqueConstraint("owner", "folded", name="uq_workspaces_owner"),
        sa.ForeignKeyConstraint(["owner"], ["users.id"], name="fk_workspaces_owner"),
    )
    op.execute(
        "INSERT INTO workspaces "
        "SELECT id, name, folded, writes, latest, is_current, 'local', writes FROM earlier"
    )
    op.drop_table("earlier")


def _alter_workspaces() -> None:
    """No earlier planproof used PostgreSQL, so the table is empty."""
    op.add_column("workspaces", sa.Column("owner", sa.String(32), nullable=False))
    op.add_column("workspaces", sa.Column("by_hand", sa.Integer, nullable=False))
    op.drop_constraint("uq_workspaces_folded", "workspaces")
    op.create_unique_constraint("uq_workspaces_owner", "workspaces", ["owner", "folded"])
    op.create_foreign_key("fk_workspaces_owner", "workspaces", "users", ["owner"], ["id"])
