from typing import Any

from django import forms
from django.core.files.uploadedfile import UploadedFile

from rules.core import limits
from rules.core.errors import FileError
from sheets.transfer import importing, uploads
from sheets.transfer.uploads import Source


class MultipleFileInput(forms.FileInput):
    allow_multiple_selected = True


class MultipleFileField(forms.FileField):
    widget = MultipleFileInput

    def clean(self, data: Any, initial: Any = None) -> "list[UploadedFile[bytes]]":
        clean_one = super().clean
        return [clean_one(each, initial) for each in data or ()]


class ImportForm(forms.Form):
    file = MultipleFileField(
        label="Choose files, or drop them here", required=False, allow_empty_file=True
    )
    text = forms.CharField(
        label="Or paste a stat block, or a file's text",
        required=False,
        widget=forms.Textarea({"rows": 8}),
    )

    def clean(self) -> dict[str, Any]:
        sources = [
            Source(file.name, file.read(limits.IMPORT_BYTES + 1))
            for file in self.cleaned_data.get("file", ())
        ]
        if text := self.cleaned_data.get("text"):
            sources.append(Source("The pasted text", text.encode()))
        if not sources:
            raise forms.ValidationError("Choose a file, or paste its text.")
        try:
            sources = uploads.unpack(sources)
            return {"sources": sources, "arrivals": importing.read(sources)}
        except FileError as error:
            raise forms.ValidationError(f"{error.message} Nothing was imported.") from None


class ExportForm(forms.Form):
    private_notes = forms.ChoiceField(
        label="Your private notes",
        choices={"no": "Leave them out", "yes": "Put them in the file"},
        initial="no",
        widget=forms.RadioSelect,
        help_text="Whoever you give the file to can read all that is in it.",
    )

    use_required_attribute = False
