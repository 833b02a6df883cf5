from typing import Any

from django import forms

from rules import homebrew_file
from rules.core.errors import FileError


class HomebrewImportForm(forms.Form):
    file = forms.FileField(label="A homebrew file", allow_empty_file=True)
    replace = forms.BooleanField(
        label="Replace entries that have the same name",
        required=False,
        help_text="That cannot be undone. Otherwise the party's own are kept.",
    )

    def clean_file(self) -> Any:
        file = self.cleaned_data["file"]
        try:
            return homebrew_file.read(file.read(homebrew_file.MAX_BYTES + 1))
        except FileError as error:
            cause = error.within(file.name).message
            raise forms.ValidationError(f"{cause} Nothing was imported.") from None
