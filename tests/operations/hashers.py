from django.contrib.auth.hashers import PBKDF2PasswordHasher


class QuickHasher(PBKDF2PasswordHasher):
    """It still reads the passwords in the release's fixtures, which name their own iterations."""

    iterations = 1_000
