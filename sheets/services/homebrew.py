"""A party's homebrew and house rules. For a change, the party's row is locked."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import timedelta
from uuid import UUID

from django.db.models import QuerySet
from django.utils import timezone

from rules import homebrew_file
from rules.core.actions import Action
from rules.core.errors import RuleError
from rules.core.game import AnyGame
from rules.core.homebrew import HOUSE_RULES, MAX_OF_A_KIND, Homebrew, HomebrewKind, Values, identity
from rules.core.words import quoted
from rules.homebrew_file import Contents
from sheets.models import Character, HomebrewEntry, HouseRules, Party

DELETED_ARE_KEPT = timedelta(days=1)


class StaleFormError(RuleError):
    """Someone else saved first. The form is shown again, and can then replace their version."""

    def __init__(self, revision: int) -> None:
        super().__init__(
            "This was changed after you opened it. Save again to replace that version with yours."
        )
        self.revision = revision


def entries_of(party: Party | UUID) -> QuerySet[HomebrewEntry]:
    return HomebrewEntry.objects.filter(party=party, deleted=None)


def house_rules_of(party: Party) -> HouseRules:
    return party.house_rules.first() or HouseRules(party=party)


def for_game(party: Party, game: AnyGame) -> Homebrew:
    homebrew: dict[str, dict[str, Values]] = {}
    for stored in entries_of(party).filter(game=game.key):
        homebrew.setdefault(stored.kind, {})[stored.name] = stored.values
    return homebrew


def offered_in(character: Character, action: Action) -> Action:
    """An action for its form to show, with whatever the character's party has added to it."""
    for kind in character.rules.homebrew_kinds:
        if character.party_id and kind.action == action.key:
            entries = entries_of(character.party_id).filter(game=character.game, kind=kind.key)
            action = kind.offer(action, [stored.values for stored in entries])
    return action


def _check_count(kind: HomebrewKind, game: AnyGame, count: int) -> None:
    if count > MAX_OF_A_KIND:
        raise RuleError(
            f"A party can have at most {MAX_OF_A_KIND} entries under {game.name} {kind.plural}."
        )


def _check_room(stored: HomebrewEntry) -> None:
    others = (
        entries_of(stored.party).filter(game=stored.game, kind=stored.kind).exclude(pk=stored.pk)
    )
    names = list(others.values_list("name", flat=True))
    _check_count(stored.declared, stored.rules, len(names) + 1)
    for name in names:
        if identity(name) == identity(stored.name):
            raise RuleError(f"The party has {quoted(name)} already.", "name")


def _fill(stored: HomebrewEntry, values: Values) -> HomebrewEntry:
    stored.name = values["name"]
    stored.data = dict(values)
    stored.revision += 1
    return stored


def save(stored: HomebrewEntry, values: Values, shown: int) -> None:
    """`shown` is the revision that the form showed. Saving a deleted entry brings it back."""
    if shown != stored.revision and values != stored.values:
        raise StaleFormError(stored.revision)
    _check_room(_fill(stored, values))
    stored.deleted = None
    stored.save()


def delete(stored: HomebrewEntry) -> None:
    now = timezone.now()
    stored.party.homebrew.filter(deleted__lt=now - DELETED_ARE_KEPT).delete()
    stored.deleted = now
    stored.save(update_fields=["deleted"])


def restore(stored: HomebrewEntry) -> None:
    _check_room(stored)
    stored.deleted = None
    stored.save(update_fields=["deleted"])


def write_house_rules(party: Party, text: str, shown: int | None = None) -> None:
    rules = house_rules_of(party)
    if shown not in (None, rules.revision) and text != rules.text:
        raise StaleFormError(rules.revision)
    rules.text = text.strip()
    rules.revision += 1
    rules.save()


def _in_file(stored: HomebrewEntry) -> homebrew_file.Entry:
    return homebrew_file.Entry(stored.rules, stored.declared, stored.values)


def contents_of(party: Party) -> Contents:
    entries = entries_of(party).order_by("game", "kind", "name")
    return Contents(house_rules_of(party).text, [_in_file(stored) for stored in entries])


@dataclass
class Merged:
    """What an import did. `differing` are the names that both had, with other values."""

    added: int = 0
    same: int = 0
    differing: list[str] = field(default_factory=list)
    house_rules: bool = False


def merge(party: Party, contents: Contents, replace: bool) -> Merged:
    """Add what a file holds. Its house rules go below the party's own."""
    merged = Merged()
    held = {_in_file(stored).identity: stored for stored in entries_of(party)}
    counts = Counter((stored.game, stored.kind) for stored in held.values())
    new = []
    for arrival in contents.entries:
        game = arrival.game
        if not (stored := held.get(arrival.identity)):
            counts[game.key, arrival.kind.key] += 1
            _check_count(arrival.kind, game, counts[game.key, arrival.kind.key])
            stored = HomebrewEntry(party=party, game=game.key, kind=arrival.kind.key)
            new.append(_fill(stored, arrival.values))
        elif stored.values == arrival.values:
            merged.same += 1
        else:
            merged.differing.append(stored.name)
            if replace:
                _fill(stored, arrival.values).save()
    merged.added = len(party.homebrew.bulk_create(new, batch_size=100))
    own = house_rules_of(party).text
    if contents.house_rules.strip() not in own:
        write_house_rules(party, HOUSE_RULES.parse(f"{own}\n\n{contents.house_rules}".strip()))
        merged.house_rules = True
    return merged
