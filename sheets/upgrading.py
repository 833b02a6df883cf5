"""Bringing the database up to this release."""

import sqlite3
from contextlib import closing
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone


def migrate() -> Path | None:
    """An SQLite database that is about to change is copied first. Returns where to."""
    executor, copy = MigrationExecutor(connection), None
    applied, graph = executor.loader.applied_migrations, executor.loader.graph
    if unknown := [name for app, name in applied if app == "sheets" and (app, name) not in graph]:
        raise CommandError(f"The database is from a newer Tableside: it has {unknown[0]}.")
    if connection.vendor == "sqlite" and applied and executor.migration_plan(graph.leaf_nodes()):
        copy = settings.DATA_DIR / f"before-upgrade-{timezone.now():%Y%m%d-%H%M%S}.sqlite3"
        with closing(sqlite3.connect(copy)) as target:
            connection.connection.backup(target)
    call_command("migrate", interactive=False, verbosity=0)
    return copy
