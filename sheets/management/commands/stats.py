import json
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand

from rules.core.dice import NoDice
from sheets.transfer import importing


class Command(BaseCommand):
    help = "Print the derived stats of the characters in these files, as JSON."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("files", nargs="+", type=Path, metavar="FILE")

    def handle(self, *args: Any, files: list[Path], **options: Any) -> None:
        arrivals = importing.read_paths(files)
        self.stderr.write(importing.warnings_of(arrivals), ending="")
        characters = (arrival.character for arrival in arrivals)
        report = [
            {
                "name": each.name,
                "game": each.game,
                "stats": each.rules.report(each.begin_play(NoDice()).stats),
            }
            for each in characters
        ]
        self.stdout.write(json.dumps(report, indent=2))
