from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.contrib.auth import middleware
from django.core.exceptions import ObjectDoesNotExist
from django.db import IntegrityError
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.deprecation import MiddlewareMixin
from django.utils.http import url_has_allowed_host_and_scheme

from rules.core.errors import RuleError
from sheets.models import User
from sheets.web.throttle import ThrottledError

Handler = Callable[[HttpRequest], HttpResponse]


def sign_responses(get_response: Handler) -> Handler:
    """A proxy or a Wi-Fi portal may answer in our place. The outbox believes only our own."""

    def signed(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response["Tableside"] = "1"
        return response

    return signed


class LoginRequiredMiddleware(middleware.LoginRequiredMiddleware):
    """A script is told 401, so that it keeps its waiting changes and asks for a login."""

    def process_view(self, request: HttpRequest, view_func: Callable[..., Any], *rest: Any) -> Any:
        # Changes that one user left waiting in a browser are never applied as another's.
        author = request.headers.get("Tableside-User")
        if author and author != str(request.user.pk):
            return HttpResponse(status=401)
        return super().process_view(request, view_func, *rest)

    def handle_no_permission(self, request: HttpRequest, view_func: Callable[..., Any]) -> Any:
        if getattr(request, "htmx", False):
            return HttpResponse(status=401)
        return super().handle_no_permission(request, view_func)


class RefusalMiddleware(MiddlewareMixin):
    """When an ordinary form is refused, its transaction has rolled back. Say why, and go back."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, ThrottledError):
            return render(request, "429.html", {"cause": error.message}, status=429)
        if not isinstance(error, RuleError) or request.method != "POST":
            return None
        messages.error(request, error.message)
        back = request.headers.get("Referer", "")
        ours = url_has_allowed_host_and_scheme(back, request.get_host())
        return HttpResponseRedirect(back if ours else reverse("home"))


class DeletedAccountMiddleware(MiddlewareMixin):
    """A request can outlive its account. When it fails for that, it is treated as logged out."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, IntegrityError | ObjectDoesNotExist):
            return None
        if not request.user.is_authenticated or User.objects.filter(pk=request.user.pk).exists():
            return None
        return HttpResponse(status=401) if getattr(request, "htmx", False) else redirect("login")
