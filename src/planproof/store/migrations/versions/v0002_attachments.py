"""What is kept with a workspace, outside its history."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "attachments",
        sa.Column("workspace", sa.String(32), nullable=False),
        sa.Column("name", sa.String(100), nullable=False),
        sa.Column("body", sa.Text, nullable=False),
        sa.PrimaryKeyConstraint("workspace", "name", name="pk_attachments"),
        sa.ForeignKeyConstraint(["workspace"], ["workspaces.id"], name="fk_attachments_workspace"),
    )
