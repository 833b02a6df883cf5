"""Finding the system's Chromium, and the sizes at which it is used."""

import os
import shutil

PHONE, TABLET, LAPTOP = (390, 844), (768, 1024), (1280, 800)
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


def find_chromium():
    # The headless shell draws no window round each page, and so halves the tests' time.
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    return next(filter(None, map(shutil.which, (os.environ.get("CHROMIUM", ""), *names))), None)
