"""A real Tableside in processes of its own, as a host would run it."""

import json
import os
import re
import signal
import ssl
import subprocess
import sys
import time
import uuid
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path

import httpx

from tests.postgres import free_port

ROOT = Path(__file__).parent.parent
# For plain HTTP. Each client would otherwise load all of the system's certificates.
NO_TRUST = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
get, post = (partial(method, verify=NO_TRUST) for method in (httpx.get, httpx.post))


def eventually(check, seconds=40, pause=0.05):
    """The first true result of `check`. A refused connection counts as false."""
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        with suppress(httpx.TransportError):
            if result := check():
                return result
        time.sleep(pause)
    raise TimeoutError(f"{check} never came true")


class Site:
    def __init__(self, folder, database_url="", source=ROOT, **settings):
        self.folder = Path(folder)
        self.database_url = database_url
        self.manage = [sys.executable, source / "manage.py"]
        self.processes = []
        self.folder.mkdir(exist_ok=True)
        # Without bytecode, each of the many processes would compile all of the source again.
        withheld = ("TABLESIDE", "DJANGO", "PYTHONDONTWRITEBYTECODE")
        inherited = {k: v for k, v in os.environ.items() if not k.startswith(withheld)}
        own = {"TABLESIDE_DATA_DIR": str(folder), "DATABASE_URL": database_url}
        self.environment = inherited | own | settings

    def command(self, *arguments, check=True):
        done = subprocess.run(
            [*self.manage, *arguments],
            env=self.environment,
            capture_output=True,
            text=True,
            timeout=300,
        )
        assert not (check and done.returncode), done.stderr
        return done

    def demo(self):
        return json.loads(self.command("demo", "--json").stdout)

    def serve(self, *arguments, port=None):
        port = port or free_port()
        with (self.folder / "log").open("a") as log:
            command = [*self.manage, "serve", *arguments, "--port", str(port)]
            process = subprocess.Popen(
                command, env=self.environment, stdout=log, stderr=log, start_new_session=True
            )
        process.port, process.url = port, f"http://127.0.0.1:{port}"
        self.processes.append(process)
        with httpx.Client(base_url=process.url, verify=NO_TRUST) as client:
            eventually(lambda: process.poll() is not None or client.get("/healthz").is_success)
        assert process.poll() is None, self.log
        return process

    @property
    def log(self):
        return (self.folder / "log").read_text()

    def stop(self):
        for process in self.processes:
            if process.poll() is None:
                os.killpg(process.pid, signal.SIGKILL)
                process.wait()


def status_of(process, name):
    """A number from /proc, such as VmRSS in kB."""
    return int(re.search(rf"{name}:\s+(\d+)", Path(f"/proc/{process.pid}/status").read_text())[1])


class Person(httpx.Client):
    def __init__(self, url, login, verify=NO_TRUST, **options):
        super().__init__(
            base_url=url, timeout=30, headers={"Origin": url}, verify=verify, **options
        )
        self.get("/accounts/login/")
        response = self.submit(
            "/accounts/login/", username=login["username"], password=login["password"]
        )
        assert response.status_code == 302, response.text

    def submit(self, path, headers=None, **values):
        return self.post(
            path, data=values, headers={"X-CSRFToken": self.cookies["csrftoken"], **(headers or {})}
        )

    def tap(self, sheet, key=None):
        """One point of damage to the head."""
        headers = {"Idempotency-Key": key or uuid.uuid4().hex, "HX-Request": "true"}
        return self.submit(f"{sheet}do/", headers, action="damage", location="head")

    def taps_on(self, sheet):
        return self.get(f"{sheet}export/").json()["sheet"]["damage"].get("head", 0)

    @contextmanager
    def listening(self, page):
        """The stream's changes, as they come, from when it is connected until it ends."""
        with self.stream("GET", f"{page}stream/") as response:
            assert response.headers["Content-Type"] == "text/event-stream"
            events = (
                json.loads(line[5:]) for line in response.iter_lines() if line.startswith("data:")
            )
            next(events)
            yield events
