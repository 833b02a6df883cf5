from django.db import models

from rules.core import loot
from rules.core.document import load
from sheets.models.parties import Party


class Stash(models.Model):
    """What a party holds in common. It is apart from the party's row, which every tap reads."""

    party = models.OneToOneField(Party, models.CASCADE, related_name="+")
    contents = models.JSONField(default=dict)

    class Meta:
        verbose_name_plural = "stashes"

    def __str__(self) -> str:
        return f"The stash of {self.party}"

    @classmethod
    def contents_of(cls, party: Party) -> loot.Stash:
        stored = cls.objects.filter(party=party).first()
        return load(loot.Stash, stored.contents if stored else {})
