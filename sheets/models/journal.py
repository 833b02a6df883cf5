import uuid

from django.db import models
from django.urls import reverse
from django.utils import timezone

from rules.core import limits
from sheets.models.accounts import User
from sheets.models.history import Entry
from sheets.models.parties import Party


class JournalEntry(models.Model):
    """A dated page of a party's journal, in Markdown."""

    MAX_PER_PARTY = 2_000

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    party = models.ForeignKey(Party, models.CASCADE, related_name="journal")
    author = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    title = models.CharField(max_length=limits.NAME)
    date = models.DateField(default=timezone.localdate)
    text = models.TextField(blank=True)
    gm_only = models.BooleanField("only the GMs can read it", default=False)
    revision = models.PositiveIntegerField(default=0, help_text="How often it has been saved.")
    session = models.ForeignKey(
        Entry,
        models.SET_NULL,
        null=True,
        related_name="+",
        help_text="The start of the game session that opened it.",
    )
    created = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-date", "-created"]
        verbose_name_plural = "journal entries"

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("party:journal_entry", args=[self.party_id, self.pk])
