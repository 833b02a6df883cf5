"""GM notes on characters that had already left get their place in the list of former ones."""

from typing import Any

from django.db import migrations
from django.db.models import F


def fill(apps: Any, schema_editor: Any) -> None:
    """The party's latest entry about a character has the last name that the party knew."""
    notes = apps.get_model("sheets", "Note").objects.filter(character__is_npc=False)
    written = notes.exclude(party=None).exclude(text="")
    present = written.filter(character__party=F("party"), character__archived=False)
    for note in written.exclude(pk__in=present):
        former = apps.get_model("sheets", "FormerCharacter")(
            party=note.party, character=note.character, name="A former character", notes=note.text
        )
        if latest := note.character.entries.filter(party=note.party).order_by("-id").first():
            former.name = latest.character_name
            former.left = latest.created
        former.save()


class Migration(migrations.Migration):
    dependencies = [("sheets", "0007_former_characters")]
    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]
