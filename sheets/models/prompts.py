from dataclasses import dataclass
from datetime import timedelta
from typing import Self

from django.db import models
from django.utils import timezone

from rules.core.outcome import Offer
from sheets.models.characters import Character
from sheets.models.contests import Contest
from sheets.models.history import Entry


@dataclass(slots=True)
class StoredOffer(Offer):
    has_form: bool = False  # for a contest's move, whose form is too costly to find on each view


class PromptQuerySet(models.QuerySet["Prompt"]):
    def waiting(self) -> Self:
        recent = models.Q(created__gt=timezone.now() - Prompt.OFFERS_LAST)
        return self.filter(models.Q(owed=True) | recent, status=Prompt.Status.WAITING)


class Prompt(models.Model):
    """A decision that waits for a character's player, or for a GM: one of `offers` is taken."""

    # An offer of Luck must not outlast the evening, even if nothing is rolled after it.
    OFFERS_LAST = timedelta(hours=12)

    class Kind(models.TextChoices):
        OFFER = "offer", "It follows from an action"
        REQUEST = "request", "A roll that the GM asked for"
        QUESTION = "question", "A step of a contest"

    class Status(models.TextChoices):
        WAITING = "waiting", "Waiting"
        ANSWERED = "answered", "That has been answered already."
        WITHDRAWN = "withdrawn", "That has been withdrawn."
        OVERTAKEN = "overtaken", "That is no longer on offer: play has moved on."

    kind = models.CharField(max_length=10, choices=Kind)
    character = models.ForeignKey(Character, models.CASCADE, related_name="prompts")
    gm_only = models.BooleanField(
        default=False, help_text="Its player neither sees nor answers it."
    )
    cause = models.ForeignKey(Entry, models.CASCADE, related_name="prompts")
    contest = models.ForeignKey(Contest, models.CASCADE, null=True, related_name="prompts")
    role = models.CharField(max_length=10, blank=True, help_text="In its contest.")
    text = models.TextField(blank=True)
    offers = models.JSONField(help_text="Each is a `StoredOffer`.")
    owed = models.BooleanField(default=False, help_text="The next roll does not overtake it.")
    status = models.CharField(max_length=10, choices=Status, default=Status.WAITING)
    ended_by = models.ForeignKey(
        Entry, models.SET_NULL, null=True, related_name="+", help_text="Undoing it reopens this."
    )
    created = models.DateTimeField(default=timezone.now)

    objects = PromptQuerySet.as_manager()

    class Meta:
        ordering = ["id"]
        indexes = [
            models.Index(fields=["character"], condition=models.Q(status="waiting"), name="waiting")
        ]

    def __str__(self) -> str:
        labels = " or ".join(offer.label for offer in self.choices)
        if self.kind == self.Kind.OFFER and self.text:
            return f"{labels} ({self.text})"  # an offer's text is only its location
        return self.text or labels

    @property
    def choices(self) -> list[StoredOffer]:
        return [StoredOffer(**offer) for offer in self.offers]
