import secrets
import uuid
from datetime import timedelta
from typing import Any

from django.db import models
from django.urls import reverse
from django.utils import timezone

from rules.core import limits
from rules.core.actions import AnyPlay
from rules.core.dice import Dice
from rules.core.game import AnyGame
from rules.core.outcome import Offer
from rules.core.patch import Json
from rules.registry import GAMES
from sheets.models.accounts import User
from sheets.models.parties import Party
from sheets.models.stats import StatsField

ROUGH_CONDITIONS = ("Unhurt", "Hurt", "Badly hurt", "Down", "Dead")  # by `Severity`


def new_row_id() -> str:
    return secrets.token_hex(5)


class CharacterQuerySet(models.QuerySet["Character"]):
    def locked(self) -> list["Character"]:
        """Locks are always taken in the order of the ids, so that two table actions cannot jam."""
        rows = self.select_for_update(of=["self"], no_key=True).order_by("pk")
        return sorted(
            rows, key=lambda character: (character.is_npc, character.created, character.name)
        )


class Character(models.Model):
    """What was entered, in `sheet`, and all that the rules derive from it, in `stats`."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    owner = models.ForeignKey(User, models.CASCADE, related_name="characters")
    party = models.ForeignKey(
        Party, models.SET_NULL, null=True, blank=True, related_name="characters"
    )
    game = models.CharField(max_length=40)
    version = models.PositiveIntegerField(help_text="Of the game's sheet document.")
    revision = models.PositiveIntegerField(default=1)
    name = models.CharField(max_length=limits.NAME)
    options = models.JSONField(default=dict)
    sheet = models.JSONField()
    stats = StatsField(editable=False)
    origin = models.JSONField(default=dict, help_text="How it was made, and the dice that fell.")
    portrait = models.CharField(max_length=32, blank=True, help_text="The digest of a Portrait.")
    is_npc = models.BooleanField("is an NPC", default=False)
    original = models.ForeignKey(
        "self",
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="+",
        help_text="For an NPC on a table, the one in a library that it can be saved back to.",
    )
    revealed = models.BooleanField(default=False)
    archived = models.BooleanField(default=False)
    share_token = models.CharField(max_length=40, unique=True, null=True, blank=True)
    created = models.DateTimeField(default=timezone.now)

    objects = CharacterQuerySet.as_manager()

    class Meta:
        ordering = ["is_npc", "created", "name"]

    def __str__(self) -> str:
        return self.name

    def save(self, **kwargs: Any) -> None:
        """The stats follow the sheet. A caller that has just derived them saves them too."""
        fields = set(kwargs.get("update_fields") or ())
        if not fields or (fields & {"sheet", "options"} and "stats" not in fields):
            self.recompute()
            kwargs["update_fields"] = fields | {"sheet", "stats", "version"} if fields else None
        super().save(**kwargs)

    def get_absolute_url(self) -> str:
        return reverse("character:page", args=[self.pk])

    @property
    def is_fighting(self) -> bool:
        return self.party is not None and str(self.pk) in self.party.current_encounter.ids

    def begin_play(self, dice: Dice) -> AnyPlay:
        """A private copy of the sheet, for the rules to work on."""
        return self.rules.begin(self.sheet, self.options, dice, new_row_id)

    def recompute(self) -> None:
        rules = self.rules
        self.sheet, self.stats = rules.evaluate(
            rules.upgrade(self.sheet, self.version), self.options
        )
        self.version = rules.version

    @property
    def rules(self) -> AnyGame:
        return GAMES[self.game]

    @property
    def state(self) -> Json:
        """Everything that history records, and that undo can put back."""
        return {
            key: getattr(self, key)
            for key in ("name", "portrait", "options", "sheet", "archived", "revealed")
        }

    @property
    def archived_by_owner(self) -> bool:
        """A player's archived character is theirs alone. An archived NPC is still its GMs'."""
        return self.archived and not self.is_npc

    @property
    def hidden(self) -> bool:
        """Whether the party's players must not know of it."""
        return self.is_npc and not self.revealed

    @property
    def notice_offers(self) -> list[Offer]:
        return [Offer(**each) for notice in self.stats["notices"] for each in notice["offers"]]

    @property
    def rough_condition(self) -> str:
        return ROUGH_CONDITIONS[self.stats["vitals"]["severity"]]


class Portrait(models.Model):
    """Earlier portraits stay, so that changing one can be undone."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="portraits")
    digest = models.CharField(max_length=32)
    jpeg = models.BinaryField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["character", "digest"], name="one_copy")]

    def __str__(self) -> str:
        return self.digest


class Upload(models.Model):
    """A character file, between its preview and its import."""

    KEPT = timedelta(hours=6)

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    owner = models.ForeignKey(User, models.CASCADE, related_name="+")
    content = models.BinaryField()
    created = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Upload by {self.owner}"
