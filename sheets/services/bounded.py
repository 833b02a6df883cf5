"""Running a library that can take any amount of memory, or crash, in a process of its own.

The standard library's process pools cannot limit a call's time, and they load the whole of the
parent's main module into each child. Run as a module, this file is the child.
"""

import atexit
import faulthandler
import logging
import os
import pickle
import signal
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar, cast

logger = logging.getLogger(__name__)
Result = TypeVar("Result")

MB = 2**20
IDLE_SECONDS = 600  # then the child exits, and gives its memory back
IMPORT_ROOT = Path(__file__).resolve().parents[2]


class ProcessDiedError(Exception):
    """The call ran out of memory or time, or crashed."""


class BoundedProcess:
    """One child, started when it is first needed. Calls wait for it in the order of their arrival.

    It is replaced when it keeps more than `max_kept_mb` after a call. The limits on memory hold on
    Linux only, and the limit on time everywhere.
    """

    def __init__(self, *, max_mb: int, max_kept_mb: int, max_seconds: float) -> None:
        self.max_mb = max_mb
        self.max_kept_mb = max_kept_mb
        self.max_seconds = max_seconds
        self._child: subprocess.Popen[bytes] | None = None
        self._queue = ThreadPoolExecutor(max_workers=1)
        atexit.register(self.stop)

    def call(self, function: Callable[..., Result], *args: Any) -> Result:
        """Return or raise what `function` does. Its module must import without Django."""
        returned, value = self._queue.submit(self._call, pickle.dumps((function, args))).result()
        if not returned:
            raise value
        return cast(Result, value)

    def stop(self) -> None:
        if child := self._child:
            self._child = None
            child.kill()
            child.communicate()

    def _call(self, request: bytes) -> tuple[bool, Any]:
        # A used child may have exited while idle, or be too full of what earlier calls left.
        if self._child:
            with suppress(ProcessDiedError):
                return self._ask(request)
        try:
            return self._ask(request)
        except ProcessDiedError as error:
            logger.warning("A child process died: %r", error.__cause__)
            raise

    def _ask(self, request: bytes) -> tuple[bool, Any]:
        try:
            child = self._child = self._child or self._start()
            assert child.stdin
            assert child.stdout
            child.stdin.write(request)
            child.stdin.flush()
            reply: tuple[bool, Any] = pickle.load(child.stdout)
        except (OSError, EOFError, pickle.UnpicklingError) as error:
            self.stop()
            raise ProcessDiedError from error
        if _resident_mb(child.pid) > self.max_kept_mb:
            self.stop()
        return reply

    def _start(self) -> subprocess.Popen[bytes]:
        return subprocess.Popen(
            [sys.executable, "-m", __name__, str(self.max_mb), str(self.max_seconds)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            cwd=IMPORT_ROOT,
            # typst would start a thread for each core, and their stacks count as memory.
            env=os.environ | {"RAYON_NUM_THREADS": "2"},
        )


def _resident_mb(pid: int) -> float:
    if sys.platform == "linux":
        with suppress(OSError):
            pages = int(Path(f"/proc/{pid}/statm").read_text().split()[1])
            return pages * os.sysconf("SC_PAGE_SIZE") / MB
    return 0


def _limit_memory(max_mb: int) -> None:
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        with suppress(ValueError):  # the host has set a lower limit
            resource.setrlimit(resource.RLIMIT_DATA, (max_mb * MB, max_mb * MB))
        with suppress(OSError):  # when the machine runs short, this goes before the server does
            Path("/proc/self/oom_score_adj").write_text("1000")


def _answer_calls(max_seconds: float) -> None:
    """Until the parent closes the pipe, which happens however it ends."""
    nowhere = os.open(os.devnull, os.O_WRONLY)
    while True:
        # Unlike a signal handler or a Python thread, this timer interrupts compiled code too.
        faulthandler.dump_traceback_later(IDLE_SECONDS, exit=True, file=nowhere)
        try:
            function, args = pickle.load(sys.stdin.buffer)
        except EOFError:
            return
        faulthandler.dump_traceback_later(max_seconds, exit=True)
        try:
            reply = (True, function(*args))
        except MemoryError:
            sys.exit("A child process ran out of memory.")
        except Exception as error:
            reply = (False, error)
        pickle.dump(reply, sys.stdout.buffer)
        sys.stdout.buffer.flush()
        del args, reply


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to deal with
    _limit_memory(int(sys.argv[1]))
    _answer_calls(float(sys.argv[2]))
