from typing import Any

from django import forms

from rules.core import limits
from rules.core.errors import RuleError
from rules.core.fields import Prose
from sheets.models import JournalEntry

TEXT = Prose("text", "Text", longest=limits.NOTES)


class JournalForm(forms.ModelForm[JournalEntry]):
    """`version` is the revision that the page showed."""

    version = forms.IntegerField(widget=forms.HiddenInput, required=False)

    class Meta:
        model = JournalEntry
        fields = ("title", "date", "text", "gm_only")
        widgets = {
            "date": forms.DateInput({"type": "date"}, "%Y-%m-%d"),
            "text": forms.Textarea({"rows": 14}),
        }
        labels = {"gm_only": "Only the GMs can read it"}
        help_texts = {"text": "**bold**, *italic*, # Heading, - list, &gt; quote, [link](address)"}

    def __init__(self, *args: Any, is_gm: bool, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial["version"] = self.instance.revision
        if not is_gm:
            del self.fields["gm_only"]

    def clean_text(self) -> str:
        try:
            return TEXT.read(self.cleaned_data["text"])
        except RuleError as error:
            raise forms.ValidationError(error.message) from None

    @property
    def is_stale(self) -> bool:
        """Whether saving would write over what someone has saved since the page was shown."""
        typed = dict(self.cleaned_data)
        if typed.pop("version") in (None, self.instance.revision):
            return False
        return any(value != self.initial[name] for name, value in typed.items())
