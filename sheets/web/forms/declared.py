"""Django forms built from the fields that a game declares."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby
from typing import Any

from crispy_forms.helper import FormHelper
from crispy_forms.layout import Div, Fieldset, Layout
from django import forms
from django.utils.html import escape, format_html, format_html_join
from django.utils.safestring import SafeString

from rules.core.errors import RuleError
from rules.core.fields import AnyField, Choice, Choices, Flag, Prose

MAX_CHIPS = 11  # a longer choice is a drop-down list


def input_mode(declared: AnyField) -> str:
    """Phone number pads have no minus key, so a number that can be negative gets a keyboard."""
    if declared.kind == "number" and getattr(declared, "low", 0) >= 0:
        return "numeric"
    return "decimal" if declared.kind in ("measure", "faces") else "text"


class SuggestingInput(forms.TextInput):
    def __init__(self, suggestions: Sequence[str], attrs: dict[str, Any]) -> None:
        super().__init__(attrs)
        self.suggestions = suggestions

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        control = super().render(name, value, {**attrs, "list": f"{name}-list"}, renderer)
        options = format_html_join(
            "", '<option value="{}">', ((each,) for each in self.suggestions)
        )
        return format_html('{}<datalist id="{}-list">{}</datalist>', control, name, options)


def _widget(declared: AnyField) -> forms.Widget:
    if declared.hidden:
        return forms.HiddenInput()
    if isinstance(declared, Choices):
        return forms.CheckboxSelectMultiple(choices=list(declared.choices.items()))
    if isinstance(declared, Choice):
        chips = len(declared.choices) <= MAX_CHIPS and not declared.group
        return (forms.RadioSelect if chips else forms.Select)(
            choices=list(declared.choices.items())
        )
    if isinstance(declared, Flag):
        return forms.CheckboxInput()
    if isinstance(declared, Prose):
        return forms.Textarea({"rows": 4})
    attrs = {"inputmode": input_mode(declared), "autocomplete": "off"}
    suggestions = getattr(declared, "suggestions", ())
    return SuggestingInput(suggestions, attrs) if suggestions else forms.TextInput(attrs)


class DeclaredField(forms.Field):
    def __init__(self, declared: AnyField) -> None:
        # Crispy prints labels and help as HTML, and a label can hold what a player typed.
        label = escape(declared.label)
        help_text = escape(declared.help)
        super().__init__(required=False, widget=_widget(declared), label=label, help_text=help_text)
        self.declared = declared
        self.initial = self.from_text(declared.write(declared.default))

    def from_text(self, text: str) -> Any:
        if isinstance(self.declared, Choices):
            return text.split(",")
        return self.declared.parse(text) if isinstance(self.declared, Flag) else text

    def to_text(self, sent: Any) -> str:
        if isinstance(self.declared, Choices | Flag):
            return self.declared.write(sent)
        return sent or ""

    def clean(self, value: Any) -> Any:
        try:
            return self.declared.read(self.to_text(value))
        except RuleError as error:
            raise forms.ValidationError(error.message) from None


class DeclaredForm(forms.Form):
    """`typed` is text to start from, by the fields' keys, as the rules would read it."""

    def __init__(
        self,
        declared: Iterable[AnyField],
        data: Any = None,
        typed: Mapping[str, str] | None = None,
        prefix: str | None = None,
    ) -> None:
        super().__init__(data, prefix=prefix)
        self.own = {each.key: DeclaredField(each) for each in declared}
        self.fields.update(self.own)
        self.initial = {
            k: self.own[k].from_text(text) for k, text in (typed or {}).items() if k in self.own
        }
        self.helper = FormHelper()
        self.helper.form_tag = False
        self.helper.disable_csrf = True
        self.helper.layout = Layout(*self._groups())

    def _groups(self) -> Iterable[Div | Fieldset]:
        """Crispy renders a legend as a template, and a group can be named by a GM's homebrew."""
        for group, members in groupby(self.own, lambda key: self.own[key].declared.group):
            keys = list(members)
            legend = escape(group).replace("{", "&#123;")
            yield Fieldset(legend, Div(*keys, css_class="field-grid")) if group else Div(*keys)

    def show_faults(self, faults: Iterable[RuleError]) -> None:
        """Show faults that the rules found, each beside its field if it has one."""
        self.cleaned_data = {}
        for fault in faults:
            self.add_error(fault.field if fault.field in self.own else None, fault.message)

    @property
    def typed(self) -> dict[str, str]:
        """What was sent, as text, whether or not it is valid."""
        return {key: field.to_text(self[key].data) for key, field in self.own.items()}
