"""What `serve` does to the database and the static files before it starts."""

import sqlite3
from contextlib import closing
from hashlib import sha256
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles import finders
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone


def migrate() -> Path | None:
    """An SQLite database that is about to change is copied first. Returns where to."""
    executor = MigrationExecutor(connection)
    applied = executor.loader.applied_migrations
    graph = executor.loader.graph
    copy = None
    if unknown := [name for app, name in applied if app == "sheets" and (app, name) not in graph]:
        raise CommandError(f"The database is from a newer Tableside: it has {unknown[0]}.")
    if connection.vendor == "sqlite" and applied and executor.migration_plan(graph.leaf_nodes()):
        copy = settings.DATA_DIR / f"before-upgrade-{timezone.now():%Y%m%d-%H%M%S}.sqlite3"
        with closing(sqlite3.connect(copy)) as target:
            connection.connection.backup(target)
    call_command("migrate", interactive=False, verbosity=0)
    return copy


def collect_static() -> None:
    """Hashing and compressing take seconds, so they are done only when a file has changed."""
    found = (each for finder in finders.get_finders() for each in finder.list([]))
    digest = sha256()
    stamp = Path(settings.STATIC_ROOT) / "collected"
    for path in sorted(storage.path(name) for name, storage in found):
        digest.update(path.encode() + Path(path).read_bytes())
    if not stamp.exists() or stamp.read_text() != digest.hexdigest():
        call_command("collectstatic", interactive=False, verbosity=0, clear=True)
        stamp.write_text(digest.hexdigest())
