import json
from typing import Any

from django.core.management import BaseCommand

from rules import files


class Command(BaseCommand):
    help = "Print the JSON Schema of character files."
    requires_system_checks = []

    def handle(self, *args: Any, **options: Any) -> None:
        self.stdout.write(json.dumps(files.schema(), indent=1))
