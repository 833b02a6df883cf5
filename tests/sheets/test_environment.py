"""The host's settings and machine, and what is said when they are at fault."""

import asyncio
import errno
import os
import socket
from types import SimpleNamespace

import psycopg
import pytest
import uvicorn
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError, call_command
from django.db import OperationalError, connection

from config import environment
from sheets.hosting import serving
from tests.sheets.conftest import text_of


def failing(code):
    def fail(*args, **kwargs):
        raise OSError(code, os.strerror(code))

    return fail


@pytest.mark.parametrize(
    "password", ["hun#ter", "hun/ter", "hun?ter", "hun[ter", "12/ter", "hun/?ter"]
)
def test_a_password_that_breaks_its_url_is_explained_and_not_shown(password, monkeypatch, tmp_path):
    monkeypatch.setenv("DATABASE_URL", f"postgres://me:{password}@localhost/site")
    with pytest.raises(ImproperlyConfigured, match="write # as %23, / as %2F") as refusal:
        environment.database(tmp_path)
    assert "hun" not in str(refusal.value)


def test_an_escaped_password_is_read(monkeypatch, tmp_path):
    monkeypatch.setenv(
        "DATABASE_URL", "postgres://me:%23%2F%3F%40%5B%5D@localhost/site?options=a@b"
    )
    assert environment.database(tmp_path)["PASSWORD"] == "#/?@[]"


def test_a_read_only_data_folder_is_named(monkeypatch, tmp_path):
    monkeypatch.setattr("tempfile.NamedTemporaryFile", failing(errno.EROFS))
    with pytest.raises(ImproperlyConfigured, match=f"data folder {tmp_path}: Read-only"):
        environment.secret_key(tmp_path)
    monkeypatch.setattr("tempfile.TemporaryFile", failing(errno.EROFS))
    monkeypatch.setattr(connection, "vendor", "sqlite")
    with pytest.raises(CommandError, match=r"data folder .* cannot be written to: Read-only"):
        call_command("serve")


def test_a_port_in_use_is_named():
    with serving.listen("127.0.0.1", 0) as taken, pytest.raises(CommandError, match="in use"):
        call_command("serve", port=taken.getsockname()[1])


def test_an_ipv6_address_gets_an_ipv6_socket(monkeypatch):
    monkeypatch.setattr("socket.create_server", lambda address, family, reuse_port: family)
    assert serving.listen("::1", 0) == socket.AF_INET6


def test_postgres_on_windows_gets_the_event_loop_that_psycopg_needs(monkeypatch):
    monkeypatch.setattr(serving, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(connection, "vendor", "postgresql")
    config = uvicorn.Config(serving.APPLICATION, loop=serving.event_loop(), log_config=None)
    assert config.get_loop_factory() is asyncio.SelectorEventLoop


def test_a_full_disk_is_named_by_taps_and_by_the_health_check(table, owner, monkeypatch):
    def refuse_writes(execute, sql, *args):
        if not sql.startswith(("INSERT", "UPDATE")):
            return execute(sql, *args)
        if connection.vendor == "postgresql":
            raise OperationalError from psycopg.errors.DiskFull()
        return execute("SELECT * FROM a_fault_that_does_not_name_the_disk", None, *args[1:])

    assert owner.get("/healthz").status_code == 200
    owner.raise_request_exception = False
    monkeypatch.setattr("tempfile.TemporaryFile", failing(errno.ENOSPC))
    with connection.execute_wrapper(refuse_writes):
        tap = owner.do(table.asha, "tire")
    assert (tap.status_code, tap["Tableside-Trouble"]) == (503, "disk-full")
    assert "The server's disk is full" in text_of(tap)
    health = owner.get("/healthz")
    assert (health.status_code, health.text) == (503, "The disk is full.\n")
