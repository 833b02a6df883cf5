from datetime import timedelta
from typing import Self

from django.db import models
from django.utils import timezone
from pydantic import TypeAdapter

from rules.core import contests
from rules.core.document import load
from rules.registry import GAMES
from sheets.models.characters import Character
from sheets.models.parties import Party

REPORT = TypeAdapter(contests.Report)


class ContestQuerySet(models.QuerySet["Contest"]):
    def involving(self, character: Character) -> Self:
        return self.filter(models.Q(first=character) | models.Q(second=character))

    def recent(self) -> Self:
        return self.filter(updated__gt=timezone.now() - Contest.SHOWN_IN_A_FIGHT_FOR)

    def put_away(self) -> None:
        """Age those that are over until they have no card, as when a new fight begins."""
        expiry = timezone.now() - Contest.SHOWN_IN_A_FIGHT_FOR
        self.exclude(status=Contest.Status.OPEN).recent().update(updated=expiry)


class Contest(models.Model):
    """An opposed roll, an attack, or anything else between two characters, from start to end."""

    # A finished one has a card for this long, and is then only in the log. In a fight the card
    # outlasts a talk about whether to use Luck.
    SHOWN_FOR = timedelta(minutes=5)
    SHOWN_IN_A_FIGHT_FOR = timedelta(minutes=20)

    class Status(models.TextChoices):
        OPEN = "open", "Waiting for a decision"
        FINISHED = "finished", "Finished"
        DROPPED = "dropped", "Dropped"
        UNDONE = "undone", "Undone"

    party = models.ForeignKey(Party, models.CASCADE, related_name="contests")
    first = models.ForeignKey(Character, models.SET_NULL, null=True, related_name="+")
    second = models.ForeignKey(Character, models.SET_NULL, null=True, related_name="+")
    game = models.CharField(max_length=40)
    key = models.CharField(max_length=40, help_text="Of its rules, among the game's contests.")
    state = models.JSONField(help_text="The rolls and choices so far, as its rules keep them.")
    report = models.JSONField(help_text="What its rules make of that: a `Report`.")
    status = models.CharField(max_length=10, choices=Status, default=Status.OPEN)
    secret = models.BooleanField(default=False, help_text="Known to the GMs alone.")
    updated = models.DateTimeField(default=timezone.now)

    objects = ContestQuerySet.as_manager()

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.typed_report.title.text

    @property
    def typed_report(self) -> contests.Report:
        return REPORT.validate_python(self.report)

    @property
    def rules(self) -> contests.AnyContestRules:
        return GAMES[self.game].contests[self.key]

    def will_settle(self, character: Character, inputs: contests.Inputs) -> bool:
        state = load(self.rules.state_type, self.state)
        return self.rules.will_settle(state, self._role_of(character), inputs)

    def has_settled(self, character: Character, inputs: contests.Inputs) -> bool:
        state = load(self.rules.state_type, self.state)
        return self.rules.has_settled(state, self._role_of(character), inputs)

    def _role_of(self, character: Character) -> str:
        return contests.FIRST if character.pk == self.first_id else contests.SECOND
