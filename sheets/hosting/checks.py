from typing import Any

from django.conf import settings
from django.core.checks import CheckMessage, Error


def check_mail(**kwargs: Any) -> list[CheckMessage]:
    if settings.MAIL_IS_SET_UP and not settings.PUBLIC_URL:
        hint = "Set TABLESIDE_PUBLIC_URL to the address that players use, or unset EMAIL_URL."
        return [Error("Links in mail need a public address.", hint=hint, id="tableside.E001")]
    return []
