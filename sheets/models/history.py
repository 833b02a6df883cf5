from datetime import timedelta
from typing import Self, TypedDict

from django.db import models
from django.utils import timezone

from rules.core import limits
from sheets.models.accounts import User
from sheets.models.characters import Character
from sheets.models.contests import Contest
from sheets.models.notes import Note
from sheets.models.parties import Party


class EntryData(TypedDict, total=False):
    """What an entry records beyond its text, by its kind."""

    action: str  # ACTION and BATCH: the action's key
    initiative: list[int]  # ACTION and UNDO: the Initiative that it replaced
    worsened: str  # ACTION: the grave condition that it brought a player's character to
    eased: str  # ACTION: what Luck, Destiny or the GM made of that, or "" if it is no longer grave
    sheets: int  # TRANSFER and its UNDO: how many parts it had
    path: str  # FIELD
    step: str  # TURN: such as "next" or "round"
    dropped: list[int]  # TURN: the contests that the end of the encounter dropped
    original: str  # UNDO: the kind of entry that it undid
    reopened: list[int]  # UNDO: the prompts that it brought back
    status: str  # UNDO: the status that its contest had


class EntryQuerySet(models.QuerySet["Entry"]):
    def as_lines(self) -> Self:
        """With what a line of the log shows of its author, its character and its contest."""
        own = (field.name for field in Entry._meta.concrete_fields)
        about = ("name", "game", "owner", "party", "is_npc", "archived")
        told = ("party", "report", "status", "secret")
        return self.select_related("actor", "character", "contest").only(
            *own,
            "actor__username",
            *(f"character__{name}" for name in about),
            *(f"contest__{name}" for name in told),
        )


class Entry(models.Model):
    """One line of a character's history, of a party's log, or of both."""

    class Kind(models.TextChoices):
        ACTION = "action", "One of a game's actions"
        FIELD = "field", "A run of keystrokes in one field"
        STATUS = "status", "A change to a character outside its sheet"
        NOTE = "note", "A run of keystrokes in notes that are kept apart"
        BATCH = "batch", "One step for several characters, whose own entries are its parts"
        TURN = "turn", "A step of the encounter, with its parts"
        CONTEST = "contest", "A contest, with its parts"
        TRANSFER = "transfer", "Goods changed hands, with a part for each sheet"
        REQUEST = "request", "The GM asked for a roll"
        MESSAGE = "message", "Something to say, which changed nothing"
        UNDO = "undo", "An entry was taken back"
        REDO = "redo", "An undo was taken back"

    class Audience(models.TextChoices):
        TABLE = "table", "Everyone in the party"
        SHEET = "sheet", "The owner and the GMs"
        SECRET = "secret", "Whoever rolled, and the GMs"
        OWNER = "owner", "The owner"
        GM = "gm", "The GMs"

    # These stand for their parts, so they can be undone even with no patch of their own.
    WITH_PARTS = (Kind.BATCH, Kind.TURN, Kind.CONTEST, Kind.TRANSFER)

    kind = models.CharField(max_length=10, choices=Kind, default=Kind.MESSAGE)
    data = models.JSONField(default=dict, help_text="See EntryData.")
    # The indexes below serve these two keys.
    character = models.ForeignKey(
        Character, models.CASCADE, null=True, related_name="entries", db_index=False
    )
    party = models.ForeignKey(
        Party, models.SET_NULL, null=True, related_name="entries", db_index=False
    )
    character_name = models.CharField(
        max_length=limits.NAME,
        blank=True,
        help_text="As it was then, so that a party never learns a former member's new name.",
    )
    note = models.ForeignKey(Note, models.CASCADE, null=True, related_name="+")
    contest = models.ForeignKey(Contest, models.SET_NULL, null=True, related_name="entries")
    actor = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    audience = models.CharField(max_length=10, choices=Audience)
    in_log = models.BooleanField(
        default=True, help_text="Off for turns and Action Points, which would flood the log."
    )
    created = models.DateTimeField(default=timezone.now)
    revision = models.PositiveIntegerField(default=0, help_text="Of the character, afterwards.")
    text = models.TextField(blank=True)
    rolls = models.JSONField(default=list)
    patch = models.JSONField(default=list)
    undone = models.BooleanField(default=False)
    run = models.CharField(max_length=40, blank=True, help_text="Names one run of keystrokes.")
    batch = models.ForeignKey("self", models.SET_NULL, null=True, related_name="parts")
    undoes = models.ForeignKey("self", models.SET_NULL, null=True, related_name="+")

    objects = EntryQuerySet.as_manager()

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
    def is_undo(self) -> bool:
        return self.kind == self.Kind.UNDO

    @property
    def original_kind(self) -> str:
        """Its kind, or for an undo the kind of what it undid."""
        return str(self.data.get("original", self.kind))

    @property
    def undoable(self) -> bool:
        return not self.undone and (bool(self.patch) or self.original_kind in self.WITH_PARTS)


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
