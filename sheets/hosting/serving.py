"""Running uvicorn, in one process or several."""

import socket
import sys
from dataclasses import dataclass
from functools import partial
from typing import Any, cast

import uvicorn
from uvicorn.supervisors import Multiprocess

APPLICATION = "config.asgi:application"
OPTIONS: dict[str, Any] = {
    "log_config": None,
    "ws": "none",
    "server_header": False,
    "timeout_keep_alive": 75,
    "timeout_graceful_shutdown": 1,
}


@dataclass(frozen=True)
class SocketEach:
    """Sent to a worker, it arrives as a new socket, and Linux deals connections evenly among them.

    From one shared socket, most go to the same worker, and a sheet's stay there all evening.
    """

    host: str
    port: int

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(socket.create_server, reuse_port=True), ((self.host, self.port),)


def run(host: str, port: int, workers: int) -> None:
    if workers > 1 and sys.platform == "linux":
        config = uvicorn.Config(APPLICATION, workers=workers, **OPTIONS)
        Multiprocess(config, [cast(socket.socket, SocketEach(host, port))]).run()
    else:
        uvicorn.run(APPLICATION, host=host, port=port, workers=workers, **OPTIONS)
