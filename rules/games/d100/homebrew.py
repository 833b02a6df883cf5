"""What a party can add to d100, and the tables that creation then chooses from."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from rules.core.actions import Action
from rules.core.creation import Worksheet as AnyWorksheet
from rules.core.errors import RuleError
from rules.core.fields import Choice, Number, named
from rules.core.homebrew import HomebrewKind, NameList, Picks, Values, kind_of_rows, split_names
from rules.games.d100 import arms, outfitting, skills, species
from rules.games.d100.callings import CAREERS, CULTURES, Calling
from rules.games.d100.magic import spells
from rules.games.d100.magic.lists import LISTS as MAGIC_LISTS
from rules.games.d100.sheet import Options, Sheet, Weapon
from rules.games.d100.species import HUMAN, Species
from rules.games.d100.weapon_tags import TAGS

Worksheet = AnyWorksheet[Options]

LISTS = {each.key: each for each in (*outfitting.LISTS, *MAGIC_LISTS)}


def _calling_kind(key: str, listed: Mapping[str, Calling], styles: int) -> HomebrewKind:
    fields = (
        NameList(
            "standard",
            "Standard skills",
            noun="standard skill",
            known=skills.STANDARD,
            minimum=1,
            maximum=len(skills.STANDARD),
            help=f"About seven of: {', '.join(skills.STANDARD)}.",
        ),
        NameList(
            "professional",
            "Professional skills",
            noun="professional skill",
            known=skills.PROFESSIONAL,
            help=f"A player takes up to three. About seven of: {', '.join(skills.PROFESSIONAL)}.",
        ),
        Number("styles", "Combat Styles", default=styles, blank=0, high=2),
    )
    return HomebrewKind(key, key, f"{key}s", fields, _check_calling, listed, question=key)


def _check_calling(values: Values) -> Iterator[RuleError]:
    """A skill with specialities can be offered twice, as a Scholar's Lore is."""
    for key in ("standard", "professional"):
        for name, times in Counter(split_names(values[key])).items():
            if times > (2 if name in skills.SPECIALISED else 1):
                allowed = "twice at most" if name in skills.SPECIALISED else "only once"
                yield RuleError(f"{name} can be listed {allowed}.", key)


def _with_choices(action: Action, field: Choice, more: Mapping[str, str]) -> Action:
    return replace(action, inputs=(replace(field, choices={**field.choices, **more}),))


def _offer_suits(action: Action, entries: Sequence[Values]) -> Action:
    suits = {
        outfitting.Suit(each["name"], each["points"]).key: _suit_label(each) for each in entries
    }
    return _with_choices(action, outfitting.ANY_SUIT, suits)


def _suit_label(values: Values) -> str:
    return f"{values['name']} ({values['points']})"


def _offer_bodies(action: Action, entries: Sequence[Values]) -> Action:
    bodies = {species.body_of(each): each["name"] for each in entries if each["locations"].strip()}
    return _with_choices(action, outfitting.BODY, bodies)


WEAPON = kind_of_rows(LISTS["weapons"], "weapons", arms.WEAPONS)
SPELL = kind_of_rows(LISTS["spells"], "spells", spells.NAMES)
ARMOUR = HomebrewKind(
    "armour",
    "armour",
    "armour",
    (Number("points", "Armour Points", default=-1),),
    listed=arms.ARMOUR,
    question=outfitting.SUIT.key,
    action="wear_suit",
    offer=_offer_suits,
)
CULTURE = _calling_kind("culture", CULTURES, styles=1)
CAREER = _calling_kind("career", CAREERS, styles=0)
SPECIES = HomebrewKind(
    "species",
    "species",
    "species",
    species.FIELDS,
    species.check,
    (HUMAN.name,),
    question="species",
    action="change_body",
    offer=_offer_bodies,
)
KINDS = (WEAPON, ARMOUR, SPELL, CULTURE, CAREER, SPECIES)


def choice(kind: HomebrewKind, worksheet: Worksheet) -> Choice:
    """The question for a kind of which one is chosen: the rules' own, then the party's."""
    names = [*kind.listed, *kind.entries(worksheet.homebrew)]
    return Choice(kind.question, kind.noun.title(), default=names[0], choices=named(names))


def calling(kind: HomebrewKind, worksheet: Worksheet, name: str) -> Calling:
    if not (values := kind.entries(worksheet.homebrew).get(name)):
        return (CULTURES if kind is CULTURE else CAREERS)[name]
    standard = split_names(values["standard"])
    professional = split_names(values["professional"])
    return Calling(standard, professional, among=[], picks=0, rivals=[], styles=values["styles"])


def species_fields(worksheet: Worksheet) -> list[Choice]:
    """A party with no species of its own is not asked."""
    return [choice(SPECIES, worksheet)] if SPECIES.entries(worksheet.homebrew) else []


def species_of(worksheet: Worksheet) -> Species:
    values = SPECIES.entries(worksheet.homebrew).get(worksheet.answers.get(SPECIES.question, ""))
    return Species.of(values) if values else HUMAN


def suit_field(worksheet: Worksheet) -> Choice:
    own = {name: _suit_label(each) for name, each in ARMOUR.entries(worksheet.homebrew).items()}
    return replace(outfitting.SUIT, choices={**outfitting.SUIT.choices, **own})


def embody(sheet: Sheet, worksheet: Worksheet) -> None:
    """Give a new sheet its species, and its armour on every location of that body."""
    species_of(worksheet).shape(sheet)
    name = worksheet[suit_field(worksheet)]
    values = ARMOUR.entries(worksheet.homebrew).get(name)
    points = values["points"] if values else arms.ARMOUR[name]
    sheet.armour = {location.id: points for location in sheet.locations}


def weapons_field(worksheet: Worksheet) -> Picks:
    return WEAPON.picks(worksheet.homebrew, "Weapons")


def _weapon(values: Values) -> Weapon:
    """As on a sheet, one with no tag ticked gets those of its name."""
    if not any(values[tag] for tag in TAGS):
        values = {k: v for k, v in values.items() if v != Weapon.model_fields[k].default}
    return Weapon.model_validate(dict(values))


def weapons_of(worksheet: Worksheet) -> list[Weapon]:
    own = WEAPON.entries(worksheet.homebrew)
    field = weapons_field(worksheet)
    names = (field.choices[key] for key in worksheet[field])
    return [_weapon(own[name]) if name in own else arms.WEAPONS[name] for name in names]
