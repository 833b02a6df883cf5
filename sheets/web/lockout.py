from collections.abc import Mapping
from typing import Any

from django.http import HttpRequest

from sheets.models import User


def name_tried(request: HttpRequest, credentials: Mapping[str, Any] | None) -> str:
    """What django-axes counts wrong passwords against. A change of case earns no more tries."""
    typed = str((credentials or request.POST).get("username", "")).replace("\0", "")
    return User.objects.stored_name(typed) or typed.casefold()
