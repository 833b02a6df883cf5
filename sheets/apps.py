from typing import Any

from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_out
from django.core import checks
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.models.signals import post_migrate, post_save


class SheetsConfig(AppConfig):
    name = "sheets"
    verbose_name = "Tableside"

    def ready(self) -> None:
        from sheets.hosting.checks import check_mail
        from sheets.services import accounts

        checks.register(check_mail)
        user_logged_out.connect(accounts.end_session_streams)
        post_save.connect(accounts.end_revoked_streams, sender="sheets.User")
        post_migrate.connect(refresh_after_migrating, sender=self)


def refresh_after_migrating(**kwargs: Any) -> None:
    """A new release may have new rules, so stored stats are brought up to date with the schema."""
    from sheets.services.characters import refresh_all

    executor = MigrationExecutor(connection)
    if not executor.migration_plan(executor.loader.graph.leaf_nodes("sheets")):
        refresh_all()
