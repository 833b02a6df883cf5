"""Making a Weird Century character: guided, at random, or typed in."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from rules.core import creation
from rules.core.creation import GEAR, MONEY, Budget, Step, Wizard, best
from rules.core.dice import Dice
from rules.core.document import load
from rules.core.errors import RuleError
from rules.core.fields import NAME, AnyField, Choice, DiceText, Number, Text, named
from rules.core.homebrew import Values
from rules.core.names import random_name
from rules.core.words import key_of
from rules.games.weird_century import homebrew, tables
from rules.games.weird_century.homebrew import OTHER
from rules.games.weird_century.sheet import Ability, FocusAbility, Options, Sheet, Weapon
from rules.games.weird_century.tables import ATTRIBUTES, CLASS_POINTS, FREE_POINTS
from rules.games.weird_century.wounds import TRACK

Worksheet = creation.Worksheet[Options]

OWN_PROFESSION = Text("own_profession", "Your profession", required=True)
OWN_FOCUS = Text("own_focus", "Focus ability", help="If the profession has one.")
DESTINY = Number("destiny", "Permanent Destiny", blank=0, help="Agree a number with the GM.")
WEAPON = Text("weapon", "Weapon name", group="Weapon")
WEAPON_DICE = DiceText("weapon_dice", "Weapon dice", default="1d6", group="Weapon")
WEAPON_TRACK = replace(TRACK, group="Weapon")
SCORES = {
    key: Number(key, f"{key} {name}", default=10, group="Attributes")
    for key, name in ATTRIBUTES.items()
}


def profession_field(worksheet: Worksheet) -> Choice:
    names = (*homebrew.professions(worksheet.homebrew), OTHER)
    return Choice("profession", "Profession", default="Navigator", choices=named(names))


def _profession(worksheet: Worksheet) -> str:
    return worksheet[profession_field(worksheet)]


@dataclass(frozen=True)
class Slot:
    """An ability on offer: with a set name, or one that the player gives."""

    name: str | Text
    level: Number

    def title(self, worksheet: Worksheet) -> str:
        return self.name if isinstance(self.name, str) else worksheet[self.name]

    @property
    def fields(self) -> list[AnyField]:
        return [self.level] if isinstance(self.name, str) else [self.name, self.level]


def _slot(worksheet: Worksheet, key: str, name: str | Text) -> Slot:
    label = name if isinstance(name, str) else "Level"
    group = "Levels" if isinstance(name, str) else name.group
    field = Number(f"level_{key}", label, blank=0, low=tables.FIRST_LEVEL, high=30, group=group)
    level = worksheet[field]
    cost = (
        f"cost {tables.cost_of(level)}, next {tables.price_of(level + 1)}"
        if level
        else "none, or 5 up"
    )
    return Slot(name, replace(field, help=cost))


def _named_slot(
    worksheet: Worksheet, key: str, group: str, names: tuple[str, ...], default: str = ""
) -> Slot:
    return _slot(
        worksheet, key, Text(key, "Ability", default=default, suggestions=names, group=group)
    )


def class_slots(worksheet: Worksheet) -> list[Slot]:
    if _profession(worksheet) == OTHER:
        return [
            _named_slot(worksheet, f"class_{n}", f"Class ability {n}", tables.ABILITIES)
            for n in range(1, 9)
        ]
    prefix = key_of(_profession(worksheet))
    profession = homebrew.professions(worksheet.homebrew)[_profession(worksheet)]
    return [
        *(_slot(worksheet, f"{prefix}_{key_of(name)}", name) for name in profession.abilities),
        *(
            _named_slot(worksheet, f"{prefix}_{key_of(label)}", label, names, names[0])
            for label, names in profession.choices
        ),
    ]


def free_slots(worksheet: Worksheet) -> list[Slot]:
    return [
        _named_slot(worksheet, f"free_{n}", f"Other ability {n}", tables.ABILITIES)
        for n in range(1, 7)
    ]


def _cost(worksheet: Worksheet, slots: list[Slot]) -> int:
    return sum(tables.cost_of(worksheet.entered(slot.level)) for slot in slots)


def _budgets(worksheet: Worksheet, for_class: bool) -> list[Budget]:
    """Class abilities are paid for from the 60 first, and then from the 20 that buy any."""
    of_class = _cost(worksheet, class_slots(worksheet))
    free = _cost(worksheet, free_slots(worksheet))
    overflow = max(0, of_class - CLASS_POINTS)
    if not for_class:
        return [Budget("Free points", free + overflow, FREE_POINTS)]
    return [
        Budget("Class points", of_class - overflow, CLASS_POINTS),
        Budget("Free points", free + overflow, FREE_POINTS, later=free),
    ]


def _check_names(
    worksheet: Worksheet, slots: list[Slot], earlier: Sequence[Slot] = ()
) -> Iterator[RuleError]:
    held = {slot.title(worksheet).casefold() for slot in earlier if worksheet[slot.level]}
    for slot in slots:
        title = slot.title(worksheet)
        if not worksheet[slot.level]:
            if isinstance(slot.name, Text) and title not in ("", slot.name.default):
                yield RuleError(f"Give {title} a level, or clear its name.", slot.level.key)
            continue
        if not title:
            yield RuleError("Name this ability, or clear its level.", slot.fields[0].key)
        elif title.casefold() in held:
            yield RuleError(f"{title} has been bought already.", slot.fields[0].key)
        held.add(title.casefold())


def _check_gear(worksheet: Worksheet) -> None:
    described = (WEAPON_DICE, WEAPON_TRACK, _weapon_ability(worksheet))
    creation.check_weapon_is_named(worksheet, WEAPON, *described)
    creation.check_gear(worksheet)


def _destiny(worksheet: Worksheet) -> Number:
    start = worksheet.options.starting_destiny
    if start:
        return Number(
            f"destiny_{start}",
            "Permanent Destiny",
            default=start,
            low=start,
            high=start,
            help="Set by the GM.",
        )
    return DESTINY


def _weapon_ability(worksheet: Worksheet) -> Choice:
    bought = (
        slot.title(worksheet)
        for slot in class_slots(worksheet) + free_slots(worksheet)
        if worksheet[slot.level]
    )
    choices = {"": "An ability in its name, or DEX", **named(filter(None, bought))}
    return Choice("weapon_ability", "Rolled against", choices=choices, group="Weapon")


def _rolled(worksheet: Worksheet) -> dict[str, int]:
    return {key: best(worksheet.rolls.get(key, ()), 3) for key in ATTRIBUTES}


def steps(worksheet: Worksheet) -> list[Step]:
    of_class = class_slots(worksheet)
    free = free_slots(worksheet)
    weapon = (WEAPON, WEAPON_DICE, WEAPON_TRACK, _weapon_ability(worksheet))
    own = [OWN_PROFESSION, OWN_FOCUS] if _profession(worksheet) == OTHER else []
    results = [
        (key, str(score), " ".join(map(str, worksheet.rolls.get(key, ()))))
        for key, score in _rolled(worksheet).items()
    ]
    prices = (
        "Level 5 costs 2. Then each level costs 1 up to 10, 2 up to 15, 4 up to 18, 8 up to 20."
    )
    return [
        Step(
            "concept", "Who are you?", "", (NAME, profession_field(worksheet), _destiny(worksheet))
        ),
        Step(
            "scores",
            "Attributes",
            "Each was rolled on 4d6, dropping the lowest.",
            throws=dict.fromkeys(ATTRIBUTES, (4, 6)),
            results=results,
        ),
        Step(
            "class",
            "Class abilities",
            prices,
            [*own, *(field for slot in of_class for field in slot.fields)],
            _budgets(worksheet, for_class=True),
            rule=lambda: _check_names(worksheet, of_class),
        ),
        Step(
            "free",
            "Other abilities",
            "What is left of the free points can buy anything.",
            [field for slot in free for field in slot.fields],
            _budgets(worksheet, for_class=False),
            rule=lambda: _check_names(worksheet, free, earlier=of_class),
        ),
        Step(
            "gear",
            "Gear",
            fields=(
                *creation.homebrew_fields(worksheet, homebrew.WEAPON),
                *weapon,
                creation.gear_field(worksheet),
                MONEY,
            ),
            rule=lambda: _check_gear(worksheet),
        ),
    ]


def build(worksheet: Worksheet) -> Sheet:
    name = _profession(worksheet)
    focus = (
        worksheet[OWN_FOCUS]
        if name == OTHER
        else homebrew.professions(worksheet.homebrew)[name].focus
    )
    sheet = Sheet.model_validate(
        {"attributes": _rolled(worksheet), "destiny": worksheet[_destiny(worksheet)]}
    )
    sheet.profession = worksheet[OWN_PROFESSION] if name == OTHER else name
    sheet.focus_abilities = [FocusAbility(name=focus)] if focus else []
    for of_class, slots in ((True, class_slots(worksheet)), (False, free_slots(worksheet))):
        for slot in slots:
            if worksheet[slot.level] and slot.title(worksheet):
                key = f"a{len(sheet.abilities) + 1}"
                level = worksheet[slot.level]
                sheet.abilities.append(
                    Ability(id=key, name=slot.title(worksheet), level=level, class_ability=of_class)
                )
    if weapon := worksheet[WEAPON]:
        used = next(
            (a.id for a in sheet.abilities if a.name == worksheet[_weapon_ability(worksheet)]), ""
        )
        sheet.weapons = [
            Weapon(
                name=weapon,
                damage=worksheet[WEAPON_DICE],
                track=worksheet[WEAPON_TRACK],
                ability=used,
            )
        ]
    sheet.weapons += [load(Weapon, each) for each in creation.picked(worksheet, homebrew.WEAPON)]
    creation.equip(sheet, worksheet)
    return sheet


def _manual_destiny(worksheet: Worksheet) -> Number:
    """A character that has been played may have any Destiny, so the party's is only a default."""
    start = worksheet.options.starting_destiny
    note = f"Leave it empty for the party's Starting Destiny of {start}."
    return replace(DESTINY, default=start, blank=start, help=note) if start else DESTINY


def _manual_steps(worksheet: Worksheet) -> list[Step]:
    professions = tuple(homebrew.professions(worksheet.homebrew))
    fields: Sequence[AnyField] = (
        NAME,
        replace(OWN_PROFESSION, label="Profession", required=False, suggestions=professions),
        *SCORES.values(),
        _manual_destiny(worksheet),
        WEAPON,
        WEAPON_DICE,
        WEAPON_TRACK,
        *creation.homebrew_fields(worksheet, homebrew.WEAPON),
    )
    intro = "Add abilities, more weapons and gear on the sheet."
    check = partial(creation.check_weapon_is_named, worksheet, WEAPON, WEAPON_DICE, WEAPON_TRACK)
    return [Step("scores", "Name and attributes", intro, fields, rule=check)]


def _manual_build(worksheet: Worksheet) -> Sheet:
    scores = {key: worksheet[field] for key, field in SCORES.items()}
    name = worksheet[WEAPON]
    weapon: Values = {
        "name": name,
        "damage": worksheet[WEAPON_DICE],
        "track": worksheet[WEAPON_TRACK],
    }
    return Sheet.model_validate(
        {
            "weapons": ([weapon] if name else []) + creation.picked(worksheet, homebrew.WEAPON),
            "attributes": scores,
            "profession": worksheet[OWN_PROFESSION],
            "destiny": worksheet[_manual_destiny(worksheet)],
        }
    )


GUIDED = Wizard(steps, build, lambda worksheet: "4d6, dropping the lowest")
MANUAL = Wizard(_manual_steps, _manual_build)


def improvise(worksheet: Worksheet, dice: Dice) -> None:
    worksheet.suggest(NAME, random_name(dice))
    professions = list(homebrew.professions(worksheet.homebrew))
    worksheet.suggest(profession_field(worksheet), dice.pick(professions))
    GUIDED.roll(worksheet, dice, "scores")
    of_class = class_slots(worksheet)
    held = [slot.title(worksheet).casefold() for slot in of_class]
    weapon = "Rifle" if "rifle" in held else "Pistol"
    others = [name for name in tables.ABILITIES if name != weapon and name.casefold() not in held]
    names = [weapon] * (weapon.casefold() not in held) + dice.draw(others, 3)
    free = free_slots(worksheet)[:3]
    for slot, name in zip(free, names, strict=False):
        worksheet.answers[slot.fields[0].key] = name
    _buy(worksheet, of_class, CLASS_POINTS, dice)
    _buy(worksheet, free, FREE_POINTS, dice)
    worksheet[WEAPON] = weapon
    creation.pick_homebrew(worksheet, dice, homebrew.WEAPON)
    worksheet[GEAR] = "Greatcoat\nPocket watch\nLantern"
    worksheet[MONEY] = 5 * dice.die(10)


def _buy(worksheet: Worksheet, slots: list[Slot], points: int, dice: Dice) -> None:
    levels = {slot.level: tables.FIRST_LEVEL for slot in slots}
    points -= len(slots) * tables.cost_of(tables.FIRST_LEVEL)
    while within_reach := [
        f for f, level in levels.items() if tables.price_of(level + 1) <= points
    ]:
        field = dice.pick(within_reach)
        levels[field] += 1
        points -= tables.price_of(levels[field])
    for field, level in levels.items():
        worksheet[field] = level
