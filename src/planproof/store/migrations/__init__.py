"""Alembic's scripts. They run inside one transaction, which `database` opens."""
