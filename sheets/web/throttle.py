"""Rate limits on what is costly. Each server process counts for itself."""

import time

from django.conf import settings
from django.core.cache import cache
from django.http import HttpRequest

from rules.core.errors import RuleError

HOUR = 3600


class ThrottledError(RuleError):
    pass


def count(request: HttpRequest, what: str) -> None:
    who = request.user.pk or request.META.get("REMOTE_ADDR")
    key = f"{what}:{who}:{int(time.time() // HOUR)}".replace(" ", "-")
    maximum = settings.RATE_LIMITS[what]
    cache.add(key, 0, HOUR)
    if cache.incr(key) > maximum:
        raise ThrottledError(f"The limit is {maximum} {what} an hour. Please try again later.")
