from typing import Any

from django.contrib.auth.models import AbstractUser
from django.db import models

from sheets.live import publish, topics


class User(AbstractUser):
    _password: str | None  # set by Django between `set_password` and `save`

    class Paper(models.TextChoices):
        A4 = "a4", "A4"
        LETTER = "letter", "Letter"

    paper = models.CharField(max_length=10, choices=Paper, default=Paper.A4)

    def save(self, **kwargs: Any) -> None:
        """Every way to change a password or to switch an account off comes through here."""
        revoked = self.pk and (self._password is not None or not self.is_active)
        super().save(**kwargs)
        if revoked:
            publish.end(topics.user(self.pk))
