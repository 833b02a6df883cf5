"""A blow from another game was known by its action. Now its offer says that it is urgent."""

from typing import Any

from django.db import migrations


def mark(apps: Any, schema_editor: Any) -> None:
    """Those that have ended are marked too, since an undo can bring them back."""
    prompts = apps.get_model("sheets", "Prompt").objects
    for blow in prompts.filter(kind="offer", owed=True, offers__0__action="hit"):
        blow.offers = [offer | {"urgent": True} for offer in blow.offers]
        blow.save(update_fields=["offers"])


class Migration(migrations.Migration):
    dependencies = [("sheets", "0011_stash_and_journal")]
    operations = [migrations.RunPython(mark, migrations.RunPython.noop)]
