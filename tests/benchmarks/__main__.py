"""`make bench`: real servers on a real Postgres, over loopback. ARGS can name some parts."""

import argparse
import asyncio
import os
import resource
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from tests.benchmarks.installs import RELEASE, Install, unpack_release
from tests.benchmarks.measures import Bench
from tests.benchmarks.memory import MemoryBench
from tests.postgres import Postgres
from tests.site import ROOT


@dataclass
class Group:
    """Parts that share a newly started server."""

    kind: type
    parts: tuple[str, ...]
    workers: int = 1
    with_release: bool = False


# Growth comes last, since its imports write thousands of characters, which Postgres goes on
# tidying up after.
GROUPS = (
    Group(Bench, ("writes", "live", "pages", "weight"), with_release=True),
    Group(Bench, ("in_browser",)),
    Group(Bench, ("streams",)),
    Group(Bench, ("load",), workers=2, with_release=True),
    Group(MemoryBench, ("party_pdfs",)),
    Group(MemoryBench, ("largest_pdf",)),
    Group(MemoryBench, ("largest_portrait",)),
    Group(Bench, ("growth",)),
)
PARTS = [part for group in GROUPS for part in group.parts]


def parts_wanted():
    parser = argparse.ArgumentParser("python -m tests.benchmarks", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"of: {', '.join(PARTS)}")
    wanted = set(parser.parse_args().parts)
    if unknown := wanted - set(PARTS):
        parser.error(f"There is no part {min(unknown)}. Choose from: {', '.join(PARTS)}.")
    return wanted or set(PARTS)


def seed(tree, release, wanted):
    samples = release.ask("print(json.dumps(SAMPLES))")
    tables = 250 if "load" in wanted else 100 if "streams" in wanted else 1
    crowds = [size for size, part in ((44, "party_pdfs"), (300, "largest_pdf")) if part in wanted]
    with ThreadPoolExecutor() as pool:
        other = pool.submit(release.seed, 100 if "load" in wanted else 1, samples)
        tree.seed(tables, samples, f"extras({'growth' in wanted}, {crowds})")
        other.result()


async def report(bench, parts):
    for part in parts:
        async for line in getattr(bench, part)():
            met = "yes" if line.met else "**no**"
            print(f"| {line.measure} | {line.result} | {line.target} | {met} |", flush=True)


def main():
    wanted = parts_wanted()
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(8192, most_files), most_files))
    with Postgres() as postgres, tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        tree = Install(ROOT, folder / "tree", postgres.create("tree"))
        source = unpack_release(folder / "source")
        release = Install(source, folder / "release", postgres.create("release"))
        seed(tree, release, wanted)
        print(f"On {os.cpu_count()} cores, against the release {RELEASE}.\n")
        print("| Measure | Result | Target, at most | Met |\n|---|---|---|---|")
        for group in GROUPS:
            if parts := [part for part in group.parts if part in wanted]:
                try:
                    for install in (tree, release) if group.with_release else (tree,):
                        install.serve(group.workers)
                    asyncio.run(report(group.kind(tree, release), parts))
                finally:
                    tree.site.stop()
                    release.site.stop()


main()
