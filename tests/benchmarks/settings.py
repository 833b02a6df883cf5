"""The product's settings, plus the floor's address."""

from config.settings import *  # noqa: F403

ROOT_URLCONF = "tests.benchmarks.floor"
