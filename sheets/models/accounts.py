from typing import ClassVar

from django.contrib.auth import models as auth
from django.db import models

from rules.core.errors import RuleError


class UserManager(auth.UserManager["User"]):
    use_in_migrations = False

    def spellings(self, name: str) -> list[str]:
        """The accounts' names that are this one in any letter case.

        Compared here, since `iexact` knows only A to Z on SQLite and in Postgres's C locale.
        """
        folded = name.casefold()
        names = self.values_list("username", flat=True)
        return [each for each in names if each.casefold() == folded]

    def stored_name(self, typed: str) -> str | None:
        """Whose name this is. Accounts that differ only in case must each be typed exactly."""
        if self.filter(username=typed).exists():
            return typed
        spellings = self.spellings(typed)
        return spellings[0] if len(spellings) == 1 else None

    def get_by_natural_key(self, username: str | None) -> "User":
        """How Django's login finds an account."""
        return self.get(username=self.stored_name(username or ""))


class User(auth.AbstractUser):
    MAX_CHARACTERS = 5_000
    MAX_PARTIES = 200

    _password: str | None  # set by Django between `set_password` and `save`

    class PaperSize(models.TextChoices):
        A4 = "a4", "A4"
        LETTER = "letter", "Letter"

    rolls_own_dice = models.BooleanField(
        "I always roll my own dice",
        default=False,
        help_text="Tableside then asks you for each die, and does the sums.",
    )
    paper_size = models.CharField(max_length=10, choices=PaperSize, default=PaperSize.A4)

    objects: ClassVar[UserManager] = UserManager()

    def lock(self) -> None:
        """Taken last of all locks, so that two requests cannot both have the last free place."""
        User.objects.select_for_update(no_key=True).only("pk").get(pk=self.pk)

    def check_room_for_characters(self, arriving: int) -> None:
        self.lock()
        if self.characters.count() + arriving > self.MAX_CHARACTERS:
            raise RuleError(
                f"An account can have at most {self.MAX_CHARACTERS:,} characters and NPCs, "
                "archived ones included. Delete some from the home page."
            )

    def check_room_for_party(self) -> None:
        self.lock()
        if self.memberships.count() >= self.MAX_PARTIES:
            raise RuleError(
                f"An account can be in at most {self.MAX_PARTIES} parties, "
                "archived ones included. Leave or delete one."
            )
