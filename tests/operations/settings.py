"""The product's settings, but a login does not take a third of a second."""

from config.settings import *  # noqa: F403

PASSWORD_HASHERS = ["tests.operations.hashers.QuickHasher"]
