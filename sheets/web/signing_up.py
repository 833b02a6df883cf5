import logging

from django.contrib import auth

from sheets.web import throttle
from sheets.web.forms.accounts import SignUpForm
from sheets.web.http import Request

logger = logging.getLogger(__name__)


def sign_up_from(request: Request) -> SignUpForm:
    """The sign-up form. If it has been filled in rightly, the new user is now logged in."""
    form = SignUpForm(request.POST or None)
    if form.is_valid():
        throttle.count(request, "sign-ups")
        user = form.save()
        auth.login(request, user, backend="django.contrib.auth.backends.ModelBackend")
        logger.info("Account %s was made.", user.pk)
    return form
