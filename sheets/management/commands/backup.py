from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from sheets.hosting import backups


class Command(BaseCommand):
    help = "Write the whole site to one file. People can play meanwhile."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        try:
            counts = backups.write(file)
        except backups.BackupError as error:
            raise CommandError(f"{file}: {error}") from None
        self.stdout.write(f"Backed up {backups.summary(counts)} to {file}")
