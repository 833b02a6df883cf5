"""Version 1 told entries apart by their nulls, and kept offers and asked rolls in JSON columns."""

from typing import Any

from django.db import migrations
from django.db.models import Q

# The actions whose offers outlast the next roll.
OWED = {"endure", "stun", "treat", "cheat_fate", "last_action", "roll_trauma", "cheat_death"}


def fill_kinds(apps: Any, schema_editor: Any) -> None:
    """Each rule overwrites those above it."""
    entries = apps.get_model("sheets", "Entry").objects
    of_party = entries.filter(character=None, note=None)
    of_character = entries.exclude(character=None)
    of_character.update(kind="action")
    of_character.exclude(run="").update(kind="field")
    of_character.filter(patch__0__path__0__in=("archived", "portrait")).update(kind="status")
    entries.exclude(note=None).update(kind="note")
    of_party.filter(text__startswith="Asked for a roll").update(kind="request")
    of_party.filter(is_batch=True).update(kind="batch")
    of_party.exclude(patch=[]).update(kind="turn")
    of_party.filter(kind="turn", text__startswith="Round ").update(data={"step": "round"})
    entries.filter(text__startswith="Redid: ", patch=[]).update(kind="redo")
    for kind in ("action", "field", "status", "note", "batch", "turn"):
        entries.filter(undoes__kind=kind).update(kind="undo", data={"original": kind})
    entries.filter(audience="turns").update(audience="gm", in_log=False)


def fill_names(apps: Any, schema_editor: Any) -> None:
    """Each entry gets the name of its time, found by going back through the renamings."""
    for character in apps.get_model("sheets", "Character").objects.only("name").iterator():
        entries = character.entries
        entries.update(character_name=character.name)
        for renaming in entries.filter(patch__0__path__0="name").order_by("-id"):
            entries.filter(id__lt=renaming.id).update(character_name=renaming.patch[0]["before"])


def _converted(offer: dict[str, Any]) -> dict[str, Any]:
    """A critical attack was stored as its roll plus 100."""
    values = dict(offer["values"])
    if int(values.get("against", 0)) > 100:
        values |= {"against": str(int(values["against"]) - 100), "against_critical": "on"}
    return offer | {"values": values, "owed": offer["action"] in OWED}


def fill_offers(apps: Any, schema_editor: Any) -> None:
    """Offers never lapsed, so those that play has overtaken are left behind."""
    entries = apps.get_model("sheets", "Entry").objects
    prompts = apps.get_model("sheets", "Prompt").objects
    offering = entries.exclude(offers=[]).filter(undone=False).select_related("character")
    for entry in offering.order_by("id").iterator():
        later = entries.filter(character=entry.character_id, id__gt=entry.id, undone=False)
        if later.filter(text__startswith="Rested for").exists():
            continue
        rolled = later.filter(~Q(rolls=[]), ~Q(audience="secret")).exists()
        groups: dict[object, list[dict[str, Any]]] = {}
        for position, offer in enumerate(map(_converted, entry.offers)):
            if offer["owed"] or not rolled:
                groups.setdefault(offer["group"] or position, []).append(offer)
        for offers in groups.values():
            prompts.create(
                kind="offer",
                character=entry.character,
                gm_only=entry.audience == "secret" and entry.actor_id != entry.character.owner_id,
                cause=entry,
                offers=offers,
                owed=any(offer["owed"] for offer in offers),
            )


def fill_requests(apps: Any, schema_editor: Any) -> None:
    entries = apps.get_model("sheets", "Entry").objects
    for character in apps.get_model("sheets", "Character").objects.exclude(asked={}).iterator():
        requests = entries.filter(party=character.party_id, kind="request").order_by("-id")
        cause = requests.first() or entries.create(
            kind="request", character=character, audience="sheet", text="Asked for a roll."
        )
        apps.get_model("sheets", "Prompt").objects.create(
            kind="request", character=character, cause=cause, offers=[character.asked], owed=True
        )


class Migration(migrations.Migration):
    dependencies = [("sheets", "0004_prompts_and_contests")]

    operations = [
        migrations.RunPython(step) for step in (fill_kinds, fill_names, fill_offers, fill_requests)
    ]
