import json
import secrets
from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand
from django.db import transaction

from sheets.hosting import upgrading
from sheets.models import User
from sheets.services import samples


class Command(BaseCommand):
    help = "Add a sample party, with random passwords, and print the logins."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--json", action="store_true", help="print them as JSON")

    def handle(self, *args: Any, **options: Any) -> None:
        upgrading.migrate()
        logins: dict[User, dict[str, str]] = {}

        def account(name: str) -> User:
            username = stem = name.split()[0].lower()
            while User.objects.filter(username__iexact=username).exists():
                username = f"{stem}{secrets.randbelow(10_000)}"
            password = secrets.token_hex(6)
            user = User.objects.create_user(username, password=password)
            logins[user] = {"username": username, "password": password}
            return user

        with transaction.atomic():
            party, characters = samples.sample_party(gm := account("gm"), account)
        players = [
            logins[each.owner]
            | {"game": each.game, "character": each.name, "sheet_url": each.get_absolute_url()}
            for each in characters
        ]
        if options["json"]:
            made = {"party_url": party.get_absolute_url(), "gm": logins[gm], "players": players}
            self.stdout.write(json.dumps(made, indent=2))
            return
        self.stdout.write(f"{party} is ready. Start `tableside serve`, and log in as:\n\n")
        for login in (logins[gm] | {"character": "the GM"}, *players):
            self.stdout.write("  {username:<12} {password}  {character}".format(**login))
