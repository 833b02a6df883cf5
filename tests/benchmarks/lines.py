"""Timing, and the lines of the printed table."""

import statistics
import time
from dataclasses import dataclass


@dataclass
class Line:
    measure: str
    result: str
    target: str
    met: bool


def p95(times):
    return statistics.quantiles(times, n=20)[-1]


def ratio(measure, taken, base, maximum, of):
    result = f"{taken:.1f} ms = {taken / base:.2f} × {base:.1f} ms"
    return Line(measure, result, f"{maximum} × {of}", taken <= maximum * base)


def medians(measure, taken, base, maximum, of):
    return ratio(measure, statistics.median(taken), statistics.median(base), maximum, of)


def since(started):
    return 1000 * (time.perf_counter() - started)


def timed(request):
    async def run():
        started = time.perf_counter()
        await request()
        return since(started)

    return run


async def turn_about(rounds, *measures):
    """What each measure returned, round after round, so that all see the same machine."""
    results = [[] for _ in measures]
    warm_up = 1 + rounds // 20
    for _ in range(warm_up + rounds):
        for measure, found in zip(measures, results, strict=True):
            found.append(await measure())
    return [found[warm_up:] for found in results]
