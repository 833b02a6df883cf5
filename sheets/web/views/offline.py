"""The service worker, and the page that it shows when the server is away."""

import json
from functools import cache
from pathlib import Path

from django.contrib.auth.decorators import login_not_required
from django.contrib.staticfiles.finders import FileSystemFinder
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.urls import reverse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from sheets.web import release


@cache
def _static_urls() -> list[str]:
    """Our own static files and the games'. This finder does not see the admin's."""
    paths = (
        Path(getattr(storage, "prefix", None) or "", path).as_posix()
        for path, storage in FileSystemFinder().list(["LICENSE", ".*"])
    )
    return sorted(map(static, paths))


@login_not_required
@require_safe
@cache_control(no_cache=True)
def service_worker(request: HttpRequest) -> HttpResponse:
    """A worker serves only addresses under its own, so it cannot be a static file.

    A browser installs it anew whenever this text changes, which it does with each release.
    """
    app = {"release": release.digest(), "offlinePage": reverse("offline"), "files": _static_urls()}
    script = json.dumps(static("js/service-worker.js"))
    source = f"const APP = {json.dumps(app)};\nimportScripts({script});\n"
    return HttpResponse(source, content_type="text/javascript")


@login_not_required
@require_safe
def page(request: HttpRequest) -> HttpResponse:
    """Rendered without the request: it is kept through a logout, so it must name nobody."""
    return HttpResponse(render_to_string("offline.html"))
