"""Signing up, preferences, and deleting one's account. Logging in is Django's own."""

from typing import Any

from django.conf import settings
from django.contrib import auth
from django.contrib.auth import views as auth_views
from django.contrib.auth.decorators import login_not_required
from django.contrib.messages.views import SuccessMessageMixin
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods

from sheets.models import User
from sheets.services import accounts
from sheets.web import http, throttle
from sheets.web.forms.accounts import DeleteAccountForm, PreferencesForm
from sheets.web.http import Request
from sheets.web.signing_up import sign_up_from


@login_not_required
@require_http_methods(["GET", "POST"])
@sensitive_post_parameters()
@never_cache
def sign_up(request: Request) -> HttpResponse:
    """The first account needs no invitation, since there is nobody to send one."""
    if request.user.is_authenticated:
        return redirect("home")
    if settings.SIGNUP == "invite" and User.objects.exists():
        return render(request, "accounts/invitation_only.html", status=403)
    form = sign_up_from(request)
    return (
        redirect("home")
        if form.is_valid()
        else render(request, "accounts/sign_up.html", {"form": form})
    )


@require_http_methods(["GET", "POST"])
def preferences(request: Request) -> HttpResponse:
    form = PreferencesForm(request.POST or None, instance=request.user)
    if form.is_valid():
        form.save()
        http.tell(request, "Your preferences are saved.")
        return redirect("account")
    return render(request, "accounts/preferences.html", {"form": form})


@require_http_methods(["GET", "POST"])
@sensitive_post_parameters()
def delete(request: Request) -> HttpResponse:
    form = DeleteAccountForm(request.user, request.POST or None)
    if form.is_valid():
        accounts.delete(User.objects.get(pk=request.user.pk))
        auth.logout(request)
        http.tell(request, "Your account and your characters have been deleted.")
        return redirect("home")
    return render(request, "accounts/delete.html", {"form": form})


class PasswordChangeView(SuccessMessageMixin[Any], auth_views.PasswordChangeView):
    template_name = "accounts/password.html"
    success_url = reverse_lazy("account")
    success_message = "Your password is changed, and your other devices are logged out."


class PasswordResetConfirmView(SuccessMessageMixin[Any], auth_views.PasswordResetConfirmView):
    template_name = "accounts/password.html"
    success_url = reverse_lazy("login")
    success_message = "Your password is set. Log in with it."


class PasswordResetView(SuccessMessageMixin[Any], auth_views.PasswordResetView):
    success_url = reverse_lazy("login")
    success_message = "If an account has that address, a link is on its way to it."
    template_name = "accounts/reset.html"
    email_template_name = "accounts/reset_mail.txt"
    subject_template_name = "accounts/reset_subject.txt"

    def dispatch(self, request: Any, *args: Any, **kwargs: Any) -> Any:
        if not settings.MAIL_IS_SET_UP:
            return render(request, "accounts/reset_by_host.html")
        return super().dispatch(request, *args, **kwargs)

    def form_valid(self, form: Any) -> HttpResponse:
        throttle.count(self.request, "password resets")
        self.extra_email_context = {"public_url": settings.PUBLIC_URL}
        return super().form_valid(form)
