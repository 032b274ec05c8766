"""A throw-away PostgreSQL cluster, for `pytest --postgres` and the load benchmark."""

import itertools
import os
import pwd
import shutil
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

import psycopg


def program(name):
    """Debian keeps the server's programs off the path."""
    debian = sorted(Path("/usr/lib/postgresql").glob(f"*/bin/{name}"))
    found = debian[-1] if debian else shutil.which(name)
    if not found:
        raise SystemExit("This needs PostgreSQL. On Debian: apt install postgresql")
    return str(found)


class Cluster:
    """It listens only on a socket in its own folder."""

    def __init__(self, folder, durable):
        self.folder, self._durable = folder, durable
        self._numbers = itertools.count(1)
        self._as = {}
        # PostgreSQL refuses to run as root.
        if os.geteuid() == 0:
            nobody = pwd.getpwnam("nobody")
            self._as = {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
            os.chown(folder, nobody.pw_uid, nobody.pw_gid)
        self._run("initdb", "--username=planproof", "--encoding=UTF8", "--locale=C", "--no-sync")
        rules = "local all planproof trust\nlocal all all scram-sha-256\n"
        (folder / "data" / "pg_hba.conf").write_text(rules)

    def start(self):
        options = f"-c listen_addresses= -k {self.folder} -p 5432 -c fsync={self._durable}"
        self._run("pg_ctl", "start", "--log=log", f"--options={options}")

    def stop(self, mode="fast"):
        self._run("pg_ctl", "stop", f"--mode={mode}")

    def url(self, name, user="planproof"):
        return f"postgresql://{user}@/{name}?host={self.folder}&port=5432"

    def execute(self, statement):
        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(statement)

    def new_database(self, options=""):
        name = f"planproof{next(self._numbers)}"
        self.execute(f"CREATE DATABASE {name} {options}")
        return self.url(name)

    def emptied(self):
        """Always the same database, as a new one for each test would be slow."""
        with psycopg.connect(url := self.url("postgres")) as connection:
            connection.execute("DROP SCHEMA public CASCADE; CREATE SCHEMA public")
        return url

    def _run(self, name, *arguments):
        done = subprocess.run(
            [program(name), "--pgdata=data", *arguments],
            cwd=self.folder,
            capture_output=True,
            text=True,
            **self._as,
        )
        assert done.returncode == 0, done.stdout + done.stderr


@contextmanager
def cluster(durable=False):
    # The path of a socket must be short.
    with tempfile.TemporaryDirectory(prefix="planproof-pg-", dir="/tmp") as folder:
        made = Cluster(Path(folder), durable)
        made.start()
        try:
            yield made
        finally:
            made.stop("immediate")
