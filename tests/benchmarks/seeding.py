"""Fills the benchmark's database. The release has its own `SAMPLES` and `table`, used alike."""

from django.db import connection
from django.test import Client

from rules.registry import GAMES
from sheets.models import Character, Draft, User
from sheets.services import characters, parties
from tests.conftest import apply, perform

HISTORY = 1_000
SAMPLES = [sheet.model_dump(mode="json") for _, sheet in GAMES["d100"].samples()]  # the heaviest


def person():
    user, client = User.objects.create(username=f"user{User.objects.count()}"), Client()
    client.force_login(user)
    return user, client.cookies["sessionid"].value


def give_history(character, entries):
    perform(character, character.owner, "damage", location="chest")
    columns = ", ".join(
        f.column for f in character.entries.model._meta.concrete_fields if not f.primary_key
    )
    with connection.cursor() as cursor:
        cursor.execute(
            f"INSERT INTO sheets_entry ({columns}) SELECT {columns} "
            "FROM sheets_entry, generate_series(2, %s) WHERE character_id = %s",
            [entries, character.pk],
        )


def table(size, history=HISTORY):
    gm, session = person()
    party, players = parties.start("Benchmark", gm), []
    for number in range(size):
        owner, key = person()
        parties.join(party, owner)
        made = Character(
            owner=owner, game="d100", version=1, name=f"Hero {number}", sheet=SAMPLES[number % 2]
        )
        give_history(apply(characters.add, [made], party)[0], history)
        players.append({"session": key, "id": str(made.pk), "sheet": made.get_absolute_url()})
    return {"session": session, "party": party.get_absolute_url(), "players": players}


def extras(growth, crowds):
    """What only the working tree is measured on."""
    made = {"crowds": {size: table(size, history=1) for size in crowds}, "duel": table(2)}
    if growth:
        made |= {"sixty": table(60), "veteran": table(1, 10 * HISTORY)}
    return made | {"floor": f"/floor/{Draft.objects.create(owner=User.objects.first()).pk}/"}
