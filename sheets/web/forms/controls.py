"""The inputs that save by themselves. They are plain data, since Django forms render slowly."""

from typing import Any, TypedDict

from rules.core.fields import AnyField, Text
from sheets.web.forms.declared import input_mode


class Control(TypedDict):
    id: str
    path: str
    label: str
    help: str
    group: str
    kind: str
    mode: str
    value: str  # as it stands in the input
    shown: str  # as it is read, and printed
    choices: list[tuple[str, str]]
    suggestions: list[str]


def control(field: AnyField, value: Any, place: str = "field") -> Control:
    """For components/controls.html. `place` keeps a dialog's ids apart from the page's."""
    return {
        "id": f"{place}-{field.key.replace('.', '-')}",
        "path": field.key,
        "label": field.label,
        "help": field.help,
        "group": field.group if field.kind == "flag" and place == "detail" else "",
        "kind": field.kind,
        "mode": input_mode(field),
        "value": field.write(value),
        "shown": field.write(value)
        and (field.write if isinstance(field, Text) else field.show)(value),
        "choices": list(getattr(field, "choices", {}).items()),
        "suggestions": list(getattr(field, "suggestions", ())),
    }
