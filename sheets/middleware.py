from collections.abc import Callable
from typing import Any

from django.contrib.auth import middleware
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from sheets.throttle import ThrottledError


class LoginRequiredMiddleware(middleware.LoginRequiredMiddleware):
    """A script is told 401, so that it keeps its waiting changes and asks for a login."""

    def process_view(self, request: HttpRequest, view_func: Callable[..., Any], *rest: Any) -> Any:
        # Changes that one user left waiting in a browser are never applied as another's.
        author = request.headers.get("Tableside-User")
        if author and author != str(request.user.pk):
            return HttpResponse(status=401)
        return super().process_view(request, view_func, *rest)

    def handle_no_permission(self, request: HttpRequest, view_func: Callable[..., Any]) -> Any:
        if request.headers.get("HX-Request"):
            return HttpResponse(status=401)
        return super().handle_no_permission(request, view_func)

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, ThrottledError):
            return render(request, "429.html", {"cause": error.message}, status=429)
        return None
