"""The health check, and the pages for when something has gone wrong."""

import sys

from django.contrib.auth.decorators import login_not_required
from django.db import Error, InterfaceError, OperationalError, connection
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string

from sheets.hosting import disk


@login_not_required
def health(request: HttpRequest) -> HttpResponse:
    if disk.is_full():
        return HttpResponse("The disk is full.\n", "text/plain", status=503)
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1")
    except Error:
        return HttpResponse("The database does not answer.\n", "text/plain", status=503)
    return HttpResponse("OK\n", "text/plain")


def server_error(request: HttpRequest) -> HttpResponse:
    """Rendered without the request, whose user would need the database."""
    if disk.is_cause_of(sys.exception()):
        disk.remember_full()
        headers = {"Retry-After": "5", "Tableside-Trouble": "disk-full"}
        return HttpResponse(render_to_string("disk_full.html"), status=503, headers=headers)
    if isinstance(sys.exception(), OperationalError | InterfaceError):
        return HttpResponse(render_to_string("503.html"), status=503, headers={"Retry-After": "5"})
    return HttpResponse(render_to_string("500.html"), status=500)


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    return HttpResponse(render_to_string("403.html"), status=403)
