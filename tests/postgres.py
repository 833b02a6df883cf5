"""A throwaway Postgres. `python -m tests.postgres COMMAND...` runs a command with one."""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
from pathlib import Path

import psycopg

# Postgres refuses to run as root.
AS_ITS_USER = {"user": "nobody"} if hasattr(os, "geteuid") and os.geteuid() == 0 else {}


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def find_programs():
    """The folder that holds initdb and pg_ctl, or None."""
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    initdb = shutil.which("initdb") or (debian and debian[-1])
    return Path(initdb).parent if initdb else None


class Postgres:
    def __init__(self):
        self.programs, self.port = find_programs(), free_port()
        if not self.programs:
            sys.exit("This needs Postgres's initdb and pg_ctl. On Debian: apt install postgresql")
        self.folder = Path(tempfile.mkdtemp(prefix="tableside-postgres-"))
        if AS_ITS_USER:
            shutil.chown(self.folder, **AS_ITS_USER)

    def __enter__(self):
        self.run(
            "initdb",
            "--username=tableside",
            "--auth=trust",
            "--encoding=UTF8",
            "--locale=C",
            "--no-sync",
        )
        self.start()
        return self

    def __exit__(self, *exception):
        if (self.folder / "data/postmaster.pid").exists():
            self.stop()
        shutil.rmtree(self.folder)

    def run(self, program, *arguments):
        command = [self.programs / program, "--pgdata", self.folder / "data", *arguments]
        subprocess.run(
            command, check=True, cwd=self.folder, stdout=subprocess.DEVNULL, **AS_ITS_USER
        )

    def start(self):
        options = f"-p {self.port} -h 127.0.0.1 -k {self.folder}"
        self.run("pg_ctl", "start", "--wait", "--log", self.folder / "log", "--options", options)

    def stop(self):
        self.run("pg_ctl", "stop", "--wait", "--mode=fast")

    def url(self, name="postgres"):
        return f"postgres://tableside@127.0.0.1:{self.port}/{name}"

    def create(self, name, template="template1"):
        with psycopg.connect(self.url(), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
        return self.url(name)


if __name__ == "__main__":
    with Postgres() as postgres:
        url = postgres.create("tableside")
        status = subprocess.call(sys.argv[1:], env=os.environ | {"DATABASE_URL": url})
    sys.exit(status)
