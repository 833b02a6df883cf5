from django.http import QueryDict
from django.utils.http import urlencode

from rules.core.fields import AnyField, Flag, Text
from rules.core.patch import Json
from rules.registry import GAMES
from sheets.models import Party
from sheets.web.forms.declared import DeclaredForm

PARTY_NAME = Text("name", "Party name", required=True)
SHEETS_OPEN = Flag("sheets_open", "Players can read each other's sheets, without notes")


def _showing(
    fields: list[AnyField], values: Json, data: QueryDict | None, prefix: str | None = None
) -> DeclaredForm:
    typed = {field.key: field.write(values[field.key]) for field in fields}
    return DeclaredForm(fields, data, typed, prefix)


class OptionsForms:
    """The party's own settings, and each game's options.

    The page sends back its `version`, which is every value that it first showed.
    """

    def __init__(self, party: Party, data: QueryDict | None) -> None:
        self.party = party
        self.data = data
        self.own = _showing([PARTY_NAME, SHEETS_OPEN], vars(party), data)
        self.games = {
            game: _showing(list(game.option_fields), party.options_for(game), data, game.key)
            for game in GAMES.values()
            if game.option_fields
        }
        self.forms = [self.own, *self.games.values()]
        self.stored = {
            form.add_prefix(key): field.to_text(form.initial[key])
            for form in self.forms
            for key, field in form.own.items()
        }

    @property
    def version(self) -> str:
        return urlencode(self.stored)

    @property
    def options(self) -> Json:
        return {game.key: form.cleaned_data for game, form in self.games.items()}

    @property
    def _typed(self) -> dict[str, str]:
        return {form.add_prefix(k): text for form in self.forms for k, text in form.typed.items()}

    @property
    def _shown(self) -> dict[str, str]:
        """A form that names no version is taken to have shown what is stored."""
        version = QueryDict(self.data.get("version") if self.data else None)
        return self.stored | {key: str(version[key]) for key in version}

    def is_valid(self) -> bool:
        return all(form.is_valid() for form in self.forms)

    def overtaken(self) -> list[str]:
        """A sentence for each option that has changed since, and that saving would overwrite."""
        shown = self._shown
        typed = self._typed
        return [
            f"{field.declared.label} is now {field.declared.show(field.declared.read(stored))}."
            for form in self.forms
            for key, field in form.own.items()
            if (stored := self.stored[name := form.add_prefix(key)])
            not in (shown[name], typed[name])
        ]

    def merged(self) -> "OptionsForms":
        """What is stored now, under the changes that were made in this form."""
        shown = self._shown
        changed = {name: text for name, text in self._typed.items() if text != shown[name]}
        return OptionsForms(self.party, QueryDict(urlencode(self.stored | changed)))
