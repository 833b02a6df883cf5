from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from sheets.hosting import backups


class Command(BaseCommand):
    help = "Fill an empty site from a backup, of either database and of any earlier release."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        try:
            counts = backups.restore(file)
        except backups.BackupError as error:
            raise CommandError(f"{file}: {error}") from None
        self.stdout.write(f"Restored {backups.summary(counts)} from {file}")
