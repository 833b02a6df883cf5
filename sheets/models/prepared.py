import uuid
from typing import TypedDict

from django.db import models
from django.utils import timezone

from rules.core import limits
from sheets.models.parties import Party


class Foe(TypedDict):
    key: str  # see `sheets.services.library`
    name: str  # as it was last seen, to say which one has gone
    count: int


class PreparedEncounter(models.Model):
    """A group of NPCs for a fight to come. They are copied to the table only when it starts."""

    MAX_PER_PARTY = 100

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    party = models.ForeignKey(Party, models.CASCADE, related_name="prepared_encounters")
    name = models.CharField(max_length=limits.NAME)
    notes = models.TextField(blank=True)
    foes = models.JSONField(default=list, help_text="See Foe.")
    reveal = models.BooleanField("reveal its NPCs when it starts", default=True)
    revision = models.PositiveIntegerField(default=0)
    created = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["created"]

    def __str__(self) -> str:
        return self.name
