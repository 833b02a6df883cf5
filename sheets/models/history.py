from datetime import timedelta

from django.db import models
from django.utils import timezone

from sheets.models.accounts import User
from sheets.models.characters import Character
from sheets.models.notes import Note
from sheets.models.parties import Party


class Entry(models.Model):
    """One line of a character's history, of a party's log, or of both."""

    class Audience(models.TextChoices):
        TABLE = "table", "Everyone in the party"
        SHEET = "sheet", "The owner and the GMs"
        SECRET = "secret", "Whoever rolled, and the GMs"
        OWNER = "owner", "The owner"
        GM = "gm", "The GMs"
        TURNS = "turns", "The GMs, but not in the log, which it would flood"

    # The indexes below serve these two keys.
    character = models.ForeignKey(
        Character, models.CASCADE, null=True, related_name="entries", db_index=False
    )
    party = models.ForeignKey(
        Party, models.SET_NULL, null=True, related_name="entries", db_index=False
    )
    note = models.ForeignKey(Note, models.CASCADE, null=True, related_name="+")
    actor = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    audience = models.CharField(max_length=10, choices=Audience)
    created = models.DateTimeField(default=timezone.now)
    revision = models.PositiveIntegerField(default=0, help_text="Of the character, afterwards.")
    text = models.TextField(blank=True)
    rolls = models.JSONField(default=list)
    offers = models.JSONField(default=list)
    patch = models.JSONField(default=list)
    undone = models.BooleanField(default=False)
    run = models.CharField(max_length=40, blank=True, help_text="Names one run of keystrokes.")
    # The entries of a table action all point to the line that announces it.
    batch = models.ForeignKey("self", models.SET_NULL, null=True, related_name="parts")
    undoes = models.ForeignKey("self", models.SET_NULL, null=True, related_name="+")
    is_batch = models.BooleanField(default=False)

    class Meta:
        ordering = ["-id"]
        verbose_name_plural = "entries"
        indexes = [
            models.Index(fields=["character", "-id"], name="history"),
            models.Index(fields=["party", "-id"], name="log"),
            models.Index(fields=["run"], condition=~models.Q(run=""), name="runs"),
        ]

    def __str__(self) -> str:
        return self.text

    @property
    def undoable(self) -> bool:
        return (bool(self.patch) or self.is_batch) and not self.undone


class Receipt(models.Model):
    """Proof that an intent has been dealt with, and how, so that a repeat shows the same."""

    LONGEST_KEY = 64
    KEPT = timedelta(days=400)  # far longer than a change could wait in a browser

    user = models.ForeignKey(User, models.CASCADE, related_name="+", db_index=False)
    key = models.CharField(max_length=LONGEST_KEY)
    entries = models.JSONField(default=list)
    refusal = models.JSONField(default=list, help_text="Its message and field, if it was refused.")
    created = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "key"], name="exactly_once")]

    def __str__(self) -> str:
        return self.key


class Clash(models.Model):
    """Text that was written over someone else's change. It waits here until someone chooses."""

    character = models.ForeignKey(Character, models.CASCADE, null=True, related_name="clashes")
    note = models.ForeignKey(Note, models.CASCADE, null=True, related_name="clashes")
    author = models.ForeignKey(User, models.CASCADE, related_name="+")
    path = models.CharField(max_length=200)
    run = models.CharField(max_length=40, blank=True)
    text = models.TextField(blank=True)

    class Meta:
        ordering = ["id"]
        verbose_name_plural = "clashes"

    def __str__(self) -> str:
        return f"{self.author}'s version of {self.path}"
