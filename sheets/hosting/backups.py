"""The whole site in one file, for either database.

A backup is a ZIP of manifest.json and one JSON Lines file for each model. The manifest names the
migration that the rows fit. Restoring builds that schema, fills it, and migrates onward; so every
later release can open it.
"""

import base64
import json
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from itertools import islice
from pathlib import Path
from typing import Any
from uuid import UUID
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from django.core.exceptions import ValidationError
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import DataError, IntegrityError, connection, transaction
from django.db.migrations.loader import MigrationLoader
from django.db.models import Model

from rules.core.words import counted
from sheets.models import Party, User

FORMAT = "tableside.backup"
VERSION = 1
APP = "sheets"
TRANSIENT = ("upload",)
Counts = dict[str, int]


class BackupError(Exception):
    pass


def summary(counts: Counts) -> str:
    kinds = (("user", "account", ""), ("character", "character", ""), ("party", "party", "parties"))
    return ", ".join(counted(counts[key], noun, plural) for key, noun, plural in kinds)


def _models(migration: str) -> dict[str, type[Model]]:
    loader = MigrationLoader(None)
    if (APP, migration) not in loader.graph:
        raise BackupError(f"It is from a newer Tableside (migration {migration}). Upgrade first.")
    models = loader.project_state((APP, migration)).apps.get_app_config(APP).get_models()
    named = {str(model._meta.model_name): model for model in models}
    return {name: model for name, model in named.items() if name not in TRANSIENT}


def _applied() -> str | None:
    names = (name for app, name in MigrationLoader(connection).applied_migrations if app == APP)
    return max(names, default=None)


def _encode(value: object) -> str:
    if isinstance(value, bytes | memoryview):
        return base64.b64encode(value).decode()
    assert isinstance(value, date | UUID)
    return value.isoformat() if isinstance(value, date) else str(value)


@contextmanager
def _snapshot() -> Iterator[None]:
    """One unchanging view of the database, which holds up no writer."""
    if connection.vendor == "postgresql":
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            yield
        return
    with connection.cursor() as cursor:
        cursor.execute("BEGIN DEFERRED")  # Django's own transactions take SQLite's write lock
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


def write(path: Path) -> Counts:
    migration = _applied()
    counts = {}
    if not migration:
        raise BackupError("There is no site to back up. Check TABLESIDE_DATA_DIR and DATABASE_URL.")
    try:
        # An earlier backup at this path is replaced only by a finished one.
        with tempfile.TemporaryDirectory(dir=path.parent) as folder:
            unfinished = Path(folder) / "backup"
            unfinished.touch(0o600)
            with ZipFile(unfinished, "w", ZIP_DEFLATED) as archive, _snapshot():
                for name, model in _models(migration).items():
                    counts[name] = _write_rows(archive, name, model)
                manifest = {
                    "format": FORMAT,
                    "version": VERSION,
                    "migration": migration,
                    "rows": counts,
                }
                archive.writestr("manifest.json", json.dumps(manifest, indent=1, sort_keys=True))
            unfinished.replace(path)
    except OSError as error:
        raise BackupError(f"{error.strerror}.") from None
    return counts


def _write_rows(archive: ZipFile, name: str, model: type[Model]) -> int:
    count = 0
    with archive.open(f"{name}.jsonl", "w", force_zip64=True) as file:
        for row in model._base_manager.order_by("pk").values().iterator(chunk_size=200):
            file.write(json.dumps(row, default=_encode, sort_keys=True).encode() + b"\n")
            count += 1
    return count


def _rows(archive: ZipFile, name: str, model: type[Model]) -> Iterator[Model]:
    fields = {field.attname: field for field in model._meta.concrete_fields}
    with archive.open(f"{name}.jsonl") as file:
        for number, line in enumerate(file, 1):
            try:
                row = json.loads(line)
                yield model(**{key: field.to_python(row[key]) for key, field in fields.items()})
            except (ValueError, KeyError, TypeError, ValidationError):
                raise BackupError(f"It is damaged, at line {number} of {name}.jsonl.") from None


def _verify(archive: ZipFile) -> tuple[str, Counts]:
    """Read every row, which also checks the archive's checksums."""
    manifest: Any = json.loads(archive.read("manifest.json"))
    if manifest["format"] != FORMAT:
        raise BackupError("It is not a Tableside backup.")
    if manifest["version"] > VERSION:
        raise BackupError(
            f"It is from a newer Tableside (version {manifest['version']}). Upgrade first."
        )
    for name, model in _models(manifest["migration"]).items():
        if sum(1 for _ in _rows(archive, name, model)) != manifest["rows"][name]:
            raise BackupError(f"It is damaged: {name}.jsonl does not hold the rows that it should.")
    return manifest["migration"], manifest["rows"]


def restore(path: Path) -> Counts:
    try:
        archive = ZipFile(path)
        migration, counts = _verify(archive)
    except OSError as error:
        raise BackupError(f"{error.strerror or 'It is damaged'}.") from None
    except (
        BadZipFile,
        zlib.error,
        EOFError,
        ValueError,
        KeyError,
        TypeError,
        RuntimeError,
    ) as error:
        raise BackupError(f"It is damaged, or is not a Tableside backup ({error}).") from None
    if _applied() and (User.objects.exists() or Party.objects.exists()):
        raise BackupError("This site is not empty. Restore into a new data folder or database.")
    call_command("migrate", APP, migration, verbosity=0)
    with archive:
        _fill(archive, _models(migration))
    call_command("migrate", verbosity=0)
    return counts


def _fill(archive: ZipFile, models: dict[str, type[Model]]) -> None:
    try:
        with transaction.atomic(), connection.cursor() as cursor:
            for name, model in models.items():
                rows = _rows(archive, name, model)
                while batch := list(islice(rows, 200)):
                    model._base_manager.bulk_create(batch)
            for statement in connection.ops.sequence_reset_sql(no_style(), list(models.values())):
                cursor.execute(statement)
    except (IntegrityError, DataError) as error:
        cause = str(error).splitlines()[0]
        raise BackupError(
            f"Its rows do not fit together ({cause}). Nothing was restored."
        ) from None
