"""Apart from the last migration, since Postgres cannot alter a table whose rows it has just changed."""

from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("sheets", "0005_fill_kinds_and_prompts")]

    operations = [
        migrations.RemoveField(
            model_name="character",
            name="asked",
        ),
        migrations.RemoveField(
            model_name="entry",
            name="is_batch",
        ),
        migrations.RemoveField(
            model_name="entry",
            name="offers",
        ),
    ]
