from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("sheets", "0002_draft_mode_and_options")]

    operations = [
        migrations.RenameField(model_name="user", old_name="paper", new_name="paper_size"),
        migrations.AlterModelManagers(name="user", managers=[]),
    ]
