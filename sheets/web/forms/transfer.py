from typing import Any

from django import forms

from rules.core import limits
from rules.core.errors import FileError
from sheets.transfer import importing


class ImportForm(forms.Form):
    file = forms.FileField(
        label="Choose a file, or drop it here", required=False, allow_empty_file=True
    )
    text = forms.CharField(
        label="Or paste its text", required=False, widget=forms.Textarea({"rows": 5})
    )

    def clean(self) -> dict[str, Any]:
        file, text = self.cleaned_data.get("file"), self.cleaned_data.get("text", "")
        if file is None and not text:
            raise forms.ValidationError("Choose a file, or paste its text.")
        content = text.encode() if file is None else file.read(limits.IMPORT_BYTES + 1)
        try:
            return {"content": content, "arrivals": importing.read(content)}
        except FileError as error:
            source = "The pasted text" if file is None else file.name
            raise forms.ValidationError(
                f"{source}: {error.message} Nothing was imported."
            ) from None
