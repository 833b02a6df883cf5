from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("sheets", "0001_initial")]

    operations = [
        migrations.RenameField(model_name="draft", old_name="way", new_name="mode"),
        migrations.AddField(
            model_name="draft",
            name="options",
            field=models.JSONField(
                help_text="The game's options when a step was last shown, if they are known.",
                null=True,
            ),
        ),
    ]
