import errno
import os
import socket
from argparse import ArgumentParser
from contextlib import closing, suppress
from typing import Any

import segno
from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import connection

from sheets.hosting import disk, housekeeping, serving, upgrading


def lan_address() -> str:
    """This machine's address. Connecting a UDP socket picks a route, and sends nothing."""
    with suppress(OSError), closing(socket.socket(type=socket.SOCK_DGRAM)) as probe:
        probe.connect(("192.0.2.1", 9))
        return str(probe.getsockname()[0])
    return socket.gethostname()


def disconnect(workers: int) -> None:
    """A process that only watches over workers keeps no connections to Postgres."""
    connection.close()
    if workers > 1:
        connection.close_pool()  # type: ignore[attr-defined]


def unwritable(error: OSError) -> CommandError:
    return CommandError(
        f"The data folder {settings.DATA_DIR} cannot be written to: {error.strerror}. "
        "Mend that, or set TABLESIDE_DATA_DIR to another."
    )


class Command(BaseCommand):
    help = "Migrate the database and serve Tableside."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--lan", action="store_true", help="serve the local network too")
        parser.add_argument("--host", help="the address to listen on, as in a container")
        parser.add_argument("--workers", type=int, default=1, help="processes; needs Postgres")

    def handle(self, *args: Any, port: int, lan: bool, workers: int, **options: Any) -> None:
        host = options["host"] or ("0.0.0.0" if lan else "127.0.0.1")
        self.refuse_what_cannot_work(host, port, workers)
        if copy := upgrading.migrate():
            self.stdout.write(f"The database was upgraded. A copy from before is at {copy}")
        try:
            upgrading.collect_static()
        except OSError as error:
            raise unwritable(error) from None
        self.say_where(host, port, lan)
        if connection.vendor == "postgresql":
            disconnect(workers)
        housekeeping.start(lambda: disconnect(workers))
        # On SQLite this connection stays open, so that no request pays to rebuild the WAL file.
        serving.run(host, port, workers)

    def refuse_what_cannot_work(self, host: str, port: int, workers: int) -> None:
        if workers < 1:
            raise CommandError("--workers must be at least 1.")
        if workers > 1 and connection.vendor == "sqlite":
            raise CommandError(
                "SQLite cannot carry live updates between processes. "
                "Use one worker, or set DATABASE_URL to a Postgres database."
            )
        if connection.vendor == "sqlite" and (fault := disk.probe()):
            raise unwritable(fault)
        if not 0 <= port <= 65535:
            raise CommandError(f"Port {port} cannot be used: --port must be from 0 to 65535.")
        try:
            serving.listen(host, port).close()
        except (OSError, TypeError) as error:  # TypeError is for a name that cannot be encoded
            code = getattr(error, "errno", None)
            if code in (errno.EADDRINUSE, errno.EACCES):
                raise CommandError(
                    f"Port {port} cannot be used: {os.strerror(code)}. Choose another with --port."
                ) from None
            raise CommandError(
                f"{host!r} is not an address of this machine. Choose another with --host."
            ) from None

    def say_where(self, host: str, port: int, lan: bool) -> None:
        host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
        local = f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
        self.stdout.write(f"Tableside is at {settings.PUBLIC_URL or local}/")
        if lan and not settings.PUBLIC_URL:
            address = settings.LAN_URL or f"http://{lan_address()}:{port}"
            os.environ["TABLESIDE_LAN_URL"] = settings.LAN_URL = address
            self.stdout.write(f"Phones on this network can open {address}/")
            with suppress(UnicodeEncodeError):
                segno.make(address).terminal(compact=True)
        self.stdout.write(f"Its data folder is {settings.DATA_DIR}. Stop it with Ctrl-C.")
        self.stdout.flush()
