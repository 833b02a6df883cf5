"""Finding the system's Chromium, and the sizes at which it is used."""

import os
import shutil

PHONE, TABLET, LAPTOP = (390, 844), (768, 1024), (1280, 800)
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


def find_chromium():
    names = (os.environ.get("CHROMIUM", ""), "chromium", "chromium-browser", "google-chrome")
    return next(filter(None, map(shutil.which, names)), None)
