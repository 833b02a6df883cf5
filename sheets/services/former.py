"""What a party keeps of a player's character that has left it, or has been archived."""

from django.utils import timezone

from sheets.models import Character, FormerCharacter


def remember(character: Character) -> None:
    """Call this before it goes. Once archived, a character is no longer the party's to read."""
    if character.is_npc or character.archived or not character.party_id:
        return
    notes = character.notes.filter(party=character.party_id).values_list("text", flat=True)
    FormerCharacter.objects.update_or_create(
        party_id=character.party_id,
        character=character,
        defaults={"name": character.name, "notes": notes.first() or "", "left": timezone.now()},
    )
