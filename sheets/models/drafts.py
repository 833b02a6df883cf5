import uuid

from django.db import models
from django.urls import reverse
from django.utils import timezone

from rules.core import limits
from rules.core.game import AnyGame
from rules.registry import GAMES
from sheets.models.accounts import User
from sheets.models.parties import Party


class Draft(models.Model):
    """A character that is being made. The finished character takes over its id."""

    MAX_PER_USER = 100

    class Mode(models.TextChoices):
        GUIDED = "guided", "Guided"
        RANDOM = "random", "At random"
        MANUAL = "paper", "Typed in from paper"

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    owner = models.ForeignKey(User, models.CASCADE, related_name="drafts")
    party = models.ForeignKey(Party, models.SET_NULL, null=True, related_name="+")
    game = models.CharField(max_length=40)
    mode = models.CharField(max_length=10, choices=Mode)
    is_npc = models.BooleanField(default=False)
    step = models.CharField(max_length=40, blank=True)
    answers = models.JSONField(default=dict)
    rolls = models.JSONField(default=dict)
    options = models.JSONField(
        null=True, help_text="The game's options when a step was last shown, if they are known."
    )
    homebrew = models.JSONField(
        default=dict, help_text="Copies of the entries that it has chosen, by kind and name."
    )
    answered_at = models.BigIntegerField(default=0)
    discarded = models.BooleanField(default=False)
    created = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["created"]

    def __str__(self) -> str:
        return str(self.answers.get("name", "")).strip()[: limits.NAME] or "Unnamed"

    def get_absolute_url(self) -> str:
        return reverse("draft", args=[self.pk])

    @property
    def rules(self) -> AnyGame:
        return GAMES[self.game]
