import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("sheets", "0003_user_paper_size"),
    ]

    operations = [
        migrations.AddField(
            model_name="entry",
            name="character_name",
            field=models.CharField(
                blank=True,
                help_text="As it was then, so that a party never learns a former member's new name.",
                max_length=120,
            ),
        ),
        migrations.AddField(
            model_name="entry",
            name="data",
            field=models.JSONField(default=dict, help_text="See EntryData."),
        ),
        migrations.AddField(
            model_name="entry",
            name="in_log",
            field=models.BooleanField(
                default=True,
                help_text="Off for turns and Action Points, which would flood the log.",
            ),
        ),
        migrations.AddField(
            model_name="entry",
            name="kind",
            field=models.CharField(
                choices=[
                    ("action", "One of a game's actions"),
                    ("field", "A run of keystrokes in one field"),
                    ("status", "A change to a character outside its sheet"),
                    ("note", "A run of keystrokes in notes that are kept apart"),
                    ("batch", "One step for several characters, whose own entries are its parts"),
                    ("turn", "A step of the encounter, with its parts"),
                    ("contest", "A contest, with its parts"),
                    ("request", "The GM asked for a roll"),
                    ("message", "Something to say, which changed nothing"),
                    ("undo", "An entry was taken back"),
                    ("redo", "An undo was taken back"),
                ],
                default="message",
                max_length=10,
            ),
        ),
        migrations.AddField(
            model_name="user",
            name="rolls_own_dice",
            field=models.BooleanField(
                default=False,
                help_text="Tableside then asks you for each die, and does the sums.",
                verbose_name="I always roll my own dice",
            ),
        ),
        migrations.AlterField(
            model_name="entry",
            name="audience",
            field=models.CharField(
                choices=[
                    ("table", "Everyone in the party"),
                    ("sheet", "The owner and the GMs"),
                    ("secret", "Whoever rolled, and the GMs"),
                    ("owner", "The owner"),
                    ("gm", "The GMs"),
                ],
                max_length=10,
            ),
        ),
        migrations.CreateModel(
            name="Contest",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("game", models.CharField(max_length=40)),
                (
                    "key",
                    models.CharField(
                        help_text="Of its rules, among the game's contests.", max_length=40
                    ),
                ),
                (
                    "state",
                    models.JSONField(
                        help_text="The rolls and choices so far, as its rules keep them."
                    ),
                ),
                ("report", models.JSONField(help_text="What its rules make of that: a `Report`.")),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("open", "Waiting for a decision"),
                            ("finished", "Finished"),
                            ("dropped", "Dropped"),
                            ("undone", "Undone"),
                        ],
                        default="open",
                        max_length=10,
                    ),
                ),
                ("secret", models.BooleanField(default=False, help_text="Known to the GMs alone.")),
                ("updated", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "first",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="sheets.character",
                    ),
                ),
                (
                    "party",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="contests",
                        to="sheets.party",
                    ),
                ),
                (
                    "second",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="sheets.character",
                    ),
                ),
            ],
            options={
                "ordering": ["-id"],
            },
        ),
        migrations.AddField(
            model_name="entry",
            name="contest",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="entries",
                to="sheets.contest",
            ),
        ),
        migrations.CreateModel(
            name="Prompt",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("offer", "It follows from an action"),
                            ("request", "A roll that the GM asked for"),
                            ("question", "A step of a contest"),
                        ],
                        max_length=10,
                    ),
                ),
                (
                    "gm_only",
                    models.BooleanField(
                        default=False, help_text="Its player neither sees nor answers it."
                    ),
                ),
                ("role", models.CharField(blank=True, help_text="In its contest.", max_length=10)),
                ("text", models.TextField(blank=True)),
                ("offers", models.JSONField(help_text="Each is a `StoredOffer`.")),
                (
                    "owed",
                    models.BooleanField(
                        default=False, help_text="The next roll does not overtake it."
                    ),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("waiting", "Waiting"),
                            ("answered", "That has been answered already."),
                            ("withdrawn", "That has been withdrawn."),
                            ("overtaken", "That is no longer on offer: play has moved on."),
                        ],
                        default="waiting",
                        max_length=10,
                    ),
                ),
                ("created", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "cause",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="prompts",
                        to="sheets.entry",
                    ),
                ),
                (
                    "character",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="prompts",
                        to="sheets.character",
                    ),
                ),
                (
                    "contest",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="prompts",
                        to="sheets.contest",
                    ),
                ),
                (
                    "ended_by",
                    models.ForeignKey(
                        help_text="Undoing it reopens this.",
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="sheets.entry",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
                "indexes": [
                    models.Index(
                        condition=models.Q(("status", "waiting")),
                        fields=["character"],
                        name="waiting",
                    )
                ],
            },
        ),
    ]
