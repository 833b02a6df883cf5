import uuid

import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("sheets", "0009_prepared_encounters"),
    ]

    operations = [
        migrations.AddField(
            model_name="draft",
            name="homebrew",
            field=models.JSONField(
                default=dict,
                help_text="Copies of the entries that it has chosen, by kind and name.",
            ),
        ),
        migrations.CreateModel(
            name="HomebrewEntry",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("game", models.CharField(max_length=40)),
                ("kind", models.CharField(max_length=40)),
                ("name", models.CharField(max_length=120)),
                (
                    "data",
                    models.JSONField(default=dict, help_text="By the keys of its kind's fields."),
                ),
                ("revision", models.PositiveIntegerField(default=0)),
                (
                    "deleted",
                    models.DateTimeField(
                        blank=True, help_text="It is kept for its Undo.", null=True
                    ),
                ),
                (
                    "party",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="homebrew",
                        to="sheets.party",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "homebrew entries",
                "ordering": ["name"],
            },
        ),
        migrations.CreateModel(
            name="HouseRules",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("text", models.TextField(blank=True)),
                ("revision", models.PositiveIntegerField(default=0)),
                (
                    "party",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="house_rules",
                        to="sheets.party",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "house rules",
                "constraints": [
                    models.UniqueConstraint(fields=("party",), name="one_page_of_house_rules")
                ],
            },
        ),
    ]
