"""`make bench`: the real server on a real Postgres, over loopback. ARGS can name some measures."""

import asyncio
import json
import os
import resource
import sys
import tempfile

from tests.benchmarks.measures import Bench
from tests.benchmarks.memory import MemoryBench
from tests.postgres import Postgres
from tests.site import ROOT, Site

# Each group has a newly started server, with this many workers. Growth comes last, since its
# imports write thousands of characters, which Postgres goes on tidying up after.
GROUPS = (
    (1, ("writes", "live", "pages", "weight")),
    (1, ("streams",)),
    (2, ("load",)),
    (1, ("party_pdfs",)),
    (1, ("largest_pdf",)),
    (1, ("largest_portrait",)),
    (1, ("growth",)),
)


async def report(bench, names):
    for name in names:
        async for line in getattr(bench, name)():
            met = "yes" if line.met else "**no**"
            print(f"| {line.measure} | {line.result} | {line.target} | {met} |", flush=True)


def main(wanted):
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(8192, most_files), most_files))
    with Postgres() as postgres, tempfile.TemporaryDirectory() as folder:
        site = Site(
            folder,
            postgres.create("bench"),
            DJANGO_SETTINGS_MODULE="tests.benchmarks.settings",
            PYTHONPATH=str(ROOT),
        )
        site.command("migrate")
        tables = 100 if not wanted or {"streams", "load"} & set(wanted) else 1
        crowds = [44, 300] if not wanted or {"party_pdfs", "largest_pdf"} & set(wanted) else []
        seeding = f"from tests.benchmarks.seeding import main; main({tables}, {crowds})"
        made = json.loads(site.command("shell", "--verbosity", "0", "-c", seeding).stdout)
        print(f"On {os.cpu_count()} cores.\n")
        print("| Measure | Result | Target, at most | Met |\n|---|---|---|---|")
        for workers, names in GROUPS:
            if names := [name for name in names if not wanted or name in wanted]:
                kind = MemoryBench if hasattr(MemoryBench, names[0]) else Bench
                try:
                    server = site.serve("--workers", str(workers))
                    asyncio.run(report(kind(site, server, made), names))
                finally:
                    site.stop()


main(sys.argv[1:])
