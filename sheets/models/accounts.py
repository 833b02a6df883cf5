from django.contrib.auth.models import AbstractUser
from django.db import models


class User(AbstractUser):
    _password: str | None  # set by Django between `set_password` and `save`

    class Paper(models.TextChoices):
        A4 = "a4", "A4"
        LETTER = "letter", "Letter"

    paper = models.CharField(max_length=10, choices=Paper, default=Paper.A4)
