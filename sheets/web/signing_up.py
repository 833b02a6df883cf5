from django.contrib import auth

from rules.core.errors import RuleError
from sheets.services import accounts
from sheets.web import throttle
from sheets.web.forms.accounts import SignUpForm
from sheets.web.http import Request


def sign_up_from(request: Request) -> SignUpForm:
    """The sign-up form. If it has been filled in rightly, the new user is now logged in."""
    form = SignUpForm(request.POST or None)
    if form.is_valid():
        throttle.count(request, "sign-ups")
        user = form.save(commit=False)
        try:
            accounts.create(user)
        except RuleError as error:
            form.add_error(error.field, error.message)
        else:
            auth.login(request, user, backend="django.contrib.auth.backends.ModelBackend")
    return form
