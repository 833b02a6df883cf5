import uuid

import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("sheets", "0008_fill_former_characters"),
    ]

    operations = [
        migrations.AddField(
            model_name="character",
            name="original",
            field=models.ForeignKey(
                blank=True,
                help_text="For an NPC on a table, the one in a library that it can be saved back to.",
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="sheets.character",
            ),
        ),
        migrations.CreateModel(
            name="PreparedEncounter",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("name", models.CharField(max_length=120)),
                ("notes", models.TextField(blank=True)),
                ("foes", models.JSONField(default=list, help_text="See Foe.")),
                (
                    "reveal",
                    models.BooleanField(
                        default=True, verbose_name="reveal its NPCs when it starts"
                    ),
                ),
                ("revision", models.PositiveIntegerField(default=0)),
                ("created", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "party",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="prepared_encounters",
                        to="sheets.party",
                    ),
                ),
            ],
            options={
                "ordering": ["created"],
            },
        ),
    ]
