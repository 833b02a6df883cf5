from django.db import models
from django.utils import timezone

from rules.core import limits
from sheets.models.characters import Character
from sheets.models.parties import Party


class Note(models.Model):
    """Text kept outside the sheet document, so that no copy or export carries it by accident.

    Without a party, it is the owner's private notes. With one, it is the GMs' notes on the
    character, or on the party itself.
    """

    character = models.ForeignKey(Character, models.CASCADE, null=True, related_name="notes")
    party = models.ForeignKey(Party, models.CASCADE, null=True, related_name="notes")
    text = models.TextField(blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["character", "party"], name="one_gm_note"),
            models.UniqueConstraint(
                fields=["character"], condition=models.Q(party=None), name="one_private_note"
            ),
            models.UniqueConstraint(
                fields=["party"], condition=models.Q(character=None), name="one_party_note"
            ),
        ]

    def __str__(self) -> str:
        return "GM notes" if self.party_id else "Private notes"


class FormerCharacter(models.Model):
    """A player's character as its party last knew it. It outlasts a renaming and a deletion."""

    party = models.ForeignKey(Party, models.CASCADE, related_name="former_characters")
    character = models.ForeignKey(Character, models.SET_NULL, null=True, related_name="+")
    name = models.CharField(max_length=limits.NAME)
    notes = models.TextField("GM notes", blank=True)
    left = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-left"]
        constraints = [models.UniqueConstraint(fields=["party", "character"], name="left_once")]

    def __str__(self) -> str:
        return self.name
