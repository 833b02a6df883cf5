"""The two things compared: the working tree, and the release from the repository's history."""

import json
import subprocess
import sys
from pathlib import Path

from tests.benchmarks.client import Browser
from tests.site import ROOT, Site

RELEASE = "dbb1b5c"
HISTORY = 1_000
LOAD_HISTORY = 100  # for all tables but the first, which would otherwise take minutes to fill


class Install:
    """A source tree with a database and a data folder of its own."""

    def __init__(self, source, folder, database_url):
        self.site = Site(
            folder,
            database_url,
            source,
            DJANGO_SETTINGS_MODULE="tests.benchmarks.settings",
            PYTHONPATH=str(source),
        )
        self.made = {}
        self.server = None

    def ask(self, code):
        """What some code prints, as JSON, given the names of this tree's `seeding`."""
        code = f"import json\nfrom tests.benchmarks.seeding import *\n{code}"
        return json.loads(self.site.command("shell", "--verbosity", "0", "-c", code).stdout)

    def seed(self, tables, samples, extras="{}"):
        """Through the tree's own `seeding`, since their services differ, with the same sheets."""
        self.site.command("migrate")
        path = self.site.folder / "samples.json"
        path.write_text(json.dumps(samples))
        code = f"""
SAMPLES[:] = json.load(open({str(path)!r}))
more = [table(6, {LOAD_HISTORY}) for _ in range({tables - 1})]
made = {{"tables": [table(6, {HISTORY}), *more], **{extras}}}
for statement in ("VACUUM ANALYZE", "CHECKPOINT"):
    connection.cursor().execute(statement)
print(json.dumps(made))
"""
        self.made = self.ask(code)

    def serve(self, workers):
        self.server = self.site.serve("--workers", str(workers))

    def browser(self, person):
        return Browser(self.server.port, person["session"])


def unpack_release(folder):
    """It runs on the working tree's Python and libraries, so that only our own code differs."""
    archive = subprocess.run(["git", "archive", RELEASE], cwd=ROOT, capture_output=True)
    if archive.returncode:
        sys.exit(f"The benchmark needs commit {RELEASE}. In a shallow clone: git fetch --unshallow")
    Path(folder).mkdir()
    subprocess.run(["tar", "-x", "-C", folder], input=archive.stdout, check=True)
    return Path(folder)
