import uuid

from django.db import models

from rules.core import limits
from rules.core.game import AnyGame
from rules.core.homebrew import HomebrewKind, Values
from rules.registry import GAMES
from sheets.models.parties import Party


class HomebrewEntry(models.Model):
    """Something that a party has added to one of a game's lists. No sheet refers to it."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    party = models.ForeignKey(Party, models.CASCADE, related_name="homebrew")
    game = models.CharField(max_length=40)
    kind = models.CharField(max_length=40)
    name = models.CharField(max_length=limits.NAME)
    data = models.JSONField(default=dict, help_text="By the keys of its kind's fields.")
    revision = models.PositiveIntegerField(default=0)
    deleted = models.DateTimeField(null=True, blank=True, help_text="It is kept for its Undo.")

    class Meta:
        ordering = ["name"]
        verbose_name_plural = "homebrew entries"

    def __str__(self) -> str:
        return self.name

    @property
    def rules(self) -> AnyGame:
        return GAMES[self.game]

    @property
    def declared(self) -> HomebrewKind:
        return next(kind for kind in self.rules.homebrew_kinds if kind.key == self.kind)

    @property
    def values(self) -> Values:
        return self.declared.complete(self.data)


class HouseRules(models.Model):
    """Apart from its party, whose row is read at every tap."""

    party = models.ForeignKey(Party, models.CASCADE, related_name="house_rules")
    text = models.TextField(blank=True)
    revision = models.PositiveIntegerField(default=0)

    class Meta:
        verbose_name_plural = "house rules"
        constraints = [models.UniqueConstraint(fields=["party"], name="one_page_of_house_rules")]

    def __str__(self) -> str:
        return f"House rules of {self.party}"
