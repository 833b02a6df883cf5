"""The product's settings, with a throwaway data folder and quick passwords."""

import atexit
import os
import shutil
import tempfile

os.environ["TABLESIDE_DATA_DIR"] = tempfile.mkdtemp(prefix="tableside-test-")
atexit.register(shutil.rmtree, os.environ["TABLESIDE_DATA_DIR"], ignore_errors=True)

from config.settings import *  # noqa: E402, F403
from config.settings import DATA_DIR, DATABASES, STORAGES  # noqa: E402

STATIC_ROOT = None
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
STORAGES["staticfiles"] = {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}
SERVESTATIC_USE_STATIC_ROOT = False
SERVESTATIC_MAX_AGE = 3_600  # a browser keeps them for the whole run, as it would the hashed ones

if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    # A file, since the browser tests' server reaches it from other threads.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}
