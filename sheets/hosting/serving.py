"""Running uvicorn, in one process or several."""

import socket
import sys
from dataclasses import dataclass
from typing import Any, cast

import uvicorn
from django.db import connection
from uvicorn.supervisors import Multiprocess

APPLICATION = "config.asgi:application"
OPTIONS: dict[str, Any] = {
    "log_config": None,
    "ws": "none",
    "server_header": False,
    "timeout_keep_alive": 75,
    "timeout_graceful_shutdown": 1,
}


def listen(host: str, port: int, reuse_port: bool = False) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    return socket.create_server((host, port), family=family, reuse_port=reuse_port)


def event_loop() -> str:
    """psycopg refuses Windows' usual event loop, which uvicorn would choose for one worker."""
    if sys.platform == "win32" and connection.vendor == "postgresql":
        return "asyncio:SelectorEventLoop"
    return "auto"


@dataclass(frozen=True)
class SocketEach:
    """Sent to a worker, it arrives as a new socket, and Linux deals connections evenly among them.

    From one shared socket, most go to the same worker, and a sheet's stay there all evening.
    """

    host: str
    port: int

    def __reduce__(self) -> tuple[Any, ...]:
        return listen, (self.host, self.port, True)


def run(host: str, port: int, workers: int) -> None:
    if workers > 1 and sys.platform == "linux":
        config = uvicorn.Config(APPLICATION, workers=workers, **OPTIONS)
        Multiprocess(config, [cast(socket.socket, SocketEach(host, port))]).run()
    else:
        uvicorn.run(
            APPLICATION, host=host, port=port, workers=workers, loop=event_loop(), **OPTIONS
        )
