import secrets
import uuid

from django.db import models
from django.urls import reverse
from django.utils import timezone

from rules.core import limits
from rules.core.document import Options, load
from rules.core.encounter import Encounter
from rules.core.errors import RuleError
from rules.core.game import AnyGame
from rules.core.patch import Json
from sheets.models.accounts import User


def new_token() -> str:
    return secrets.token_urlsafe(18)


class Party(models.Model):
    MAX_CHARACTERS = 300

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    name = models.CharField(max_length=limits.NAME)
    options = models.JSONField(default=dict, help_text="Each game's options, by the game's key.")
    sheets_open = models.BooleanField("players can read each other's sheets", default=False)
    encounter = models.JSONField(default=dict)
    invite_token = models.CharField(max_length=40, unique=True, default=new_token)
    display_token = models.CharField(max_length=40, unique=True, null=True, blank=True)
    archived = models.BooleanField(default=False)
    created = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["created"]
        verbose_name_plural = "parties"

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("party:page", args=[self.pk])

    def options_for(self, game: AnyGame) -> Json:
        options: Options = load(game.options_type, self.options.get(game.key, {}))
        return options.model_dump(mode="json")

    def check_room(self, arriving: int) -> None:
        if self.characters.filter(archived=False).count() + arriving > self.MAX_CHARACTERS:
            raise RuleError(f"A party can hold at most {self.MAX_CHARACTERS} characters and NPCs.")

    def has_homebrew(self) -> bool:
        return (
            self.homebrew.filter(deleted=None).exists()
            or self.house_rules.exclude(text="").exists()
        )

    def names_on_table(self) -> list[str]:
        return list(self.characters.filter(archived=False).values_list("name", flat=True))

    @property
    def last_encounter(self) -> Encounter:
        """A copy of the stored encounter, even if it has ended."""
        return load(Encounter, self.encounter)

    @property
    def current_encounter(self) -> Encounter:
        """A copy of the encounter, which is empty when there is none."""
        encounter = self.last_encounter
        return Encounter() if encounter.over else encounter


class Membership(models.Model):
    party = models.ForeignKey(Party, models.CASCADE, related_name="memberships")
    user = models.ForeignKey(User, models.CASCADE, related_name="memberships")
    is_gm = models.BooleanField("is a GM", default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["party", "user"], name="one_seat_each")]

    def __str__(self) -> str:
        return f"{self.user} in {self.party}"
