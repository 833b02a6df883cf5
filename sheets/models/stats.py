"""A character's stats, of which its row keeps only what cards and lists show."""

from collections.abc import Sequence
from dataclasses import fields
from functools import cached_property
from typing import TYPE_CHECKING, Any

from django.db import models
from django.db.models.query_utils import DeferredAttribute
from pydantic_core import to_jsonable_python

from rules.core.dice import NoDice
from rules.core.patch import Json
from rules.core.stats import Stats

if TYPE_CHECKING:
    from sheets.models.characters import Character


class StatsJson(dict[str, Any]):
    """The stats as templates read them. A part that was not stored is derived when it is read."""

    def __init__(self, character: "Character", known: Json | Stats) -> None:
        self.character = character
        if isinstance(known, Stats):
            self.derived = known
            unstored = character.rules.unstored_stats
            known = self._parts([part.name for part in fields(known) if part.name not in unstored])
        super().__init__(known)

    @cached_property
    def derived(self) -> Stats:
        stats: Stats = self.character.begin_play(NoDice()).stats
        return stats

    def _parts(self, names: Sequence[str]) -> Json:
        return {name: to_jsonable_python(getattr(self.derived, name)) for name in names}

    def __missing__(self, name: str) -> Any:
        if name not in self.character.rules.unstored_stats:
            raise KeyError(name)
        self.update(self._parts([name]))
        return self[name]

    def whole(self) -> Json:
        return self | {name: self[name] for name in self.character.rules.unstored_stats}

    def stored(self) -> Json:
        unstored = self.character.rules.unstored_stats
        return {name: part for name, part in self.items() if name not in unstored}


class StatsAttribute(DeferredAttribute):
    def __set__(self, character: "Character", known: Json | Stats | None) -> None:
        stats = None if known is None else StatsJson(character, known)
        character.__dict__[self.field.attname] = stats


class StatsField(models.JSONField[Json | Stats, StatsJson]):
    """It can be given the rules' own `Stats`, or their JSON."""

    descriptor_class = StatsAttribute

    def pre_save(self, model_instance: models.Model, add: bool) -> Json:
        stats: StatsJson = getattr(model_instance, self.attname)
        return stats.stored()

    def deconstruct(self) -> tuple[str, str, Sequence[Any], dict[str, Any]]:
        """To migrations it is a plain JSON column."""
        name, _, args, kwargs = super().deconstruct()
        return name, "django.db.models.JSONField", args, kwargs
