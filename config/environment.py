"""Reading the host's settings from the environment. docs/hosting.md lists them."""

import os
import secrets
import tempfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import environ
import platformdirs
from django.core.exceptions import ImproperlyConfigured

env = environ.Env()


def text(name: str, default: str = "") -> str:
    return os.environ.get(name, "").strip() or default


def one_of(name: str, *choices: str) -> str:
    """The first choice is the default."""
    value = text(name, choices[0]).lower()
    if value not in choices:
        raise ImproperlyConfigured(f"{name} must be {' or '.join(choices)}, not {value!r}.")
    return value


def data_dir() -> Path:
    folder = Path(text("TABLESIDE_DATA_DIR") or platformdirs.user_data_dir("tableside", False))
    try:
        folder.expanduser().mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        message = f"The data folder {folder} cannot be made: {error.strerror}."
        raise ImproperlyConfigured(f"{message} Set TABLESIDE_DATA_DIR to another.") from None
    return folder.expanduser().resolve()


def secret_key(folder: Path) -> str:
    """The host's key, or else one that is made once and kept in the data folder."""
    if key := text("TABLESIDE_SECRET_KEY"):
        return key
    path = folder / "secret-key"
    try:
        if not path.exists():
            # Linking a finished file into place lets only one of several starting processes win.
            with tempfile.NamedTemporaryFile("w", dir=folder) as fresh, suppress(FileExistsError):
                fresh.write(secrets.token_urlsafe(64))
                fresh.flush()
                os.link(fresh.name, path)
        return path.read_text().strip()
    except OSError as error:
        raise ImproperlyConfigured(
            f"The secret key cannot be kept in the data folder {folder}: {error.strerror}. "
            "Mend that, or set TABLESIDE_DATA_DIR to another."
        ) from None


def parse_url(name: str, parse: Callable[[str], dict[str, Any]]) -> dict[str, Any]:
    """Read a URL that may hold a password, which no message may quote any part of."""
    url = text(name)
    with suppress(ValueError):
        parts = urlsplit(url)
        # A /, ? or # in the password ends the host early, and leaves the @ in a later part.
        after_host = parts.path + parts.fragment if parts.path else parts.query + parts.fragment
        if "@" not in after_host:
            return parse(url)
    raise ImproperlyConfigured(
        f"{name} cannot be read. Its port must be a number, and in its user name and password "
        "write # as %23, / as %2F, ? as %3F, @ as %40, [ as %5B and ] as %5D."
    )


def public_url() -> str:
    url = text("TABLESIDE_PUBLIC_URL").rstrip("/")
    with suppress(ValueError):
        parts = urlsplit(url)
        if not url or (parts.scheme in ("http", "https") and parts.hostname and not parts.path):
            return url
    raise ImproperlyConfigured(
        f"TABLESIDE_PUBLIC_URL must look like https://sheets.example.org, not {url!r}."
    )


def database(folder: Path) -> dict[str, Any]:
    url = text("DATABASE_URL")
    if not url:
        pragmas = "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL"
        return {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": folder / "tableside.sqlite3",
            "OPTIONS": {"transaction_mode": "IMMEDIATE", "timeout": 20, "init_command": pragmas},
        }
    if not url.lower().startswith(("postgres:", "postgresql:")):
        raise ImproperlyConfigured("DATABASE_URL must start with postgres://. Unset it for SQLite.")
    config = parse_url("DATABASE_URL", env.db_url_config)
    # Short timeouts: a request to a database that is down fails readably, and the browser retries.
    pool = {"min_size": 2, "max_size": 10, "timeout": 5, "reconnect_timeout": 2}
    # Postgres spends longer on parsing and planning our small queries than on running them.
    prepared = {"server_side_binding": True, "prepare_threshold": 2}
    options = {"connect_timeout": 5, **prepared, **config.get("OPTIONS", {}), "pool": pool}
    return config | {"CONN_HEALTH_CHECKS": True, "OPTIONS": options}
