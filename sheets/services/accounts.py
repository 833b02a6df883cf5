"""The start and the end of an account, and the end of a login."""

import logging
from typing import Any

from django.db import connection, transaction
from django.db.models import Q
from django.http import HttpRequest

from rules.core.errors import RuleError
from sheets.live import publish, topics
from sheets.models import Character, Draft, Party, Upload, User
from sheets.services import commands, parties
from sheets.services.commands import Changes

logger = logging.getLogger(__name__)

NAME_TAKEN = "A user with that username already exists."
SIGN_UP_LOCK = 0x7AB1E  # any number that nothing else in the database locks


@transaction.atomic
def create(user: User) -> None:
    """Sign-ups take turns, since the unique index would let Sam and sam in together."""
    if connection.vendor == "postgresql":  # on SQLite, every transaction takes its turn
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock(%s)", [SIGN_UP_LOCK])
    if User.objects.spellings(user.username):
        raise RuleError(NAME_TAKEN, "username")
    user.save()
    logger.info("Account %s was made.", user.pk)


def end_session_streams(request: HttpRequest, **kwargs: Any) -> None:
    if key := request.session.session_key:
        request.session.delete()  # first, or a stream could reconnect before Django does so
        publish.end(topics.session(key))


def end_revoked_streams(instance: User, created: bool, **kwargs: Any) -> None:
    """Every way to change a password, or to switch an account off, saves the user."""
    if not created and (instance._password is not None or not instance.is_active):
        publish.end(topics.user(instance.pk))


def _lock_holdings(changes: Changes, user: User) -> list[Party]:
    """In the order in which every other command takes these locks. Returns the parties."""
    joined = Party.objects.filter(memberships__user=user).order_by("pk")
    locked = list(joined.select_for_update(of=["self"], no_key=True))
    changes.lock(Character.objects.filter(Q(owner=user) | Q(party__in=locked)))
    for model in (Draft, Upload):
        list(model.objects.filter(owner=user).select_for_update().values_list("pk"))
    return locked


def delete(user: User) -> None:
    """A request of theirs that is under way finishes first, or finds that the account has gone."""
    with commands.unchecked() as changes:
        _lock_holdings(changes, user)
        # From here on, nothing new can refer to the user. What was made meanwhile is locked next.
        User.objects.select_for_update().get(pk=user.pk)
        locked = _lock_holdings(changes, user)
        for party in locked:
            parties.lose(changes, party, user)
        for character in user.characters.exclude(share_token=None):
            changes.announce.end_character_streams(character.pk)
        changes.announce.end_user_streams(user.pk)
        logger.info("Account %s was deleted.", user.pk)
        user.delete()
