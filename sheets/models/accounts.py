from typing import ClassVar

from django.contrib.auth import models as auth
from django.db import models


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
