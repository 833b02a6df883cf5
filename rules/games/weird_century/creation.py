"""Making a Weird Century character: guided, at random, or from a paper sheet."""

from dataclasses import dataclass, replace

from rules.core import creation
from rules.core.creation import GEAR, MONEY, Budget, Step, Way, best
from rules.core.dice import Dice
from rules.core.errors import RuleError
from rules.core.fields import NAME, AnyField, Choice, DiceText, Number, Text, named
from rules.core.names import random_name
from rules.core.words import key_of
from rules.games.weird_century import tables
from rules.games.weird_century.sheet import Ability, FocusAbility, Options, Sheet, Weapon
from rules.games.weird_century.tables import ATTRIBUTES, CLASS_POINTS, FREE_POINTS, PROFESSIONS
from rules.games.weird_century.wounds import TRACK

Draft = creation.Draft[Options]

OTHER = "Another profession"
PROFESSION = Choice(
    "profession", "Profession", default="Navigator", choices=named((*PROFESSIONS, OTHER))
)
OWN_PROFESSION = Text("own_profession", "Your profession", required=True)
OWN_FOCUS = Text("own_focus", "Focus ability", help="If the profession has one.")
DESTINY = Number("destiny", "Permanent Destiny", blank=0, help="Agree a number with the GM.")
WEAPON = Text("weapon", "Name", group="Weapon")
WEAPON_DICE = DiceText("weapon_dice", "Weapon dice", default="1d6", group="Weapon")
WEAPON_TRACK = replace(TRACK, group="Weapon")
SCORES = {
    key: Number(key, f"{key} {name}", default=10, group="Attributes")
    for key, name in ATTRIBUTES.items()
}


@dataclass(frozen=True)
class Slot:
    """An ability on offer: with a set name, or one that the player gives."""

    name: str | Text
    level: Number

    def title(self, draft: Draft) -> str:
        return self.name if isinstance(self.name, str) else draft[self.name]

    @property
    def fields(self) -> list[AnyField]:
        return [self.level] if isinstance(self.name, str) else [self.name, self.level]


def _slot(draft: Draft, key: str, name: str | Text) -> Slot:
    label, group = (name, "Levels") if isinstance(name, str) else ("Level", name.group)
    field = Number(f"level_{key}", label, blank=0, low=tables.FIRST_LEVEL, high=30, group=group)
    level = draft[field]
    cost = (
        f"cost {tables.cost_of(level)}, next {tables.price_of(level + 1)}"
        if level
        else "none, or 5 up"
    )
    return Slot(name, replace(field, help=cost))


def _named_slot(
    draft: Draft, key: str, group: str, names: tuple[str, ...], default: str = ""
) -> Slot:
    return _slot(draft, key, Text(key, "Ability", default=default, suggestions=names, group=group))


def class_slots(draft: Draft) -> list[Slot]:
    if draft[PROFESSION] == OTHER:
        return [
            _named_slot(draft, f"class_{n}", f"Class ability {n}", tables.ABILITIES)
            for n in range(1, 9)
        ]
    prefix, profession = key_of(draft[PROFESSION]), PROFESSIONS[draft[PROFESSION]]
    return [
        *(_slot(draft, f"{prefix}_{key_of(name)}", name) for name in profession.abilities),
        *(
            _named_slot(draft, f"{prefix}_{key_of(label)}", label, names, names[0])
            for label, names in profession.choices
        ),
    ]


def free_slots(draft: Draft) -> list[Slot]:
    return [
        _named_slot(draft, f"free_{n}", f"Other ability {n}", tables.ABILITIES) for n in range(1, 7)
    ]


def _budgets(draft: Draft) -> list[Budget]:
    """Class abilities are paid for from the 60 first, and then from the 20."""
    of_class, free = (
        sum(tables.cost_of(draft[slot.level]) for slot in slots if draft[slot.level])
        for slots in (class_slots(draft), free_slots(draft))
    )
    return [
        Budget("Class points", min(of_class, CLASS_POINTS), CLASS_POINTS),
        Budget("Free points", free + max(0, of_class - CLASS_POINTS), FREE_POINTS),
    ]


def _check_names(draft: Draft, slots: list[Slot]) -> None:
    held: set[str] = set()
    for slot in slots:
        if draft[slot.level]:
            title, at = slot.title(draft), slot.fields[0].key
            if not title:
                raise RuleError("Name this ability, or clear its level.", at)
            if title.casefold() in held:
                raise RuleError(f"{title} has been bought already.", at)
            held.add(title.casefold())


def _destiny(draft: Draft) -> Number:
    start = draft.options.starting_destiny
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


def _weapon_ability(draft: Draft) -> Choice:
    bought = (
        slot.title(draft) for slot in class_slots(draft) + free_slots(draft) if draft[slot.level]
    )
    choices = {"": "An ability in its name, or DEX", **named(filter(None, bought))}
    return Choice("weapon_ability", "Rolled against", choices=choices, group="Weapon")


def _rolled(draft: Draft) -> dict[str, int]:
    return {key: best(draft.rolls.get(key, ()), 3) for key in ATTRIBUTES}


def steps(draft: Draft) -> list[Step]:
    of_class, free, budgets = class_slots(draft), free_slots(draft), _budgets(draft)
    own = [OWN_PROFESSION, OWN_FOCUS] if draft[PROFESSION] == OTHER else []
    results = [
        (key, str(score), " ".join(map(str, draft.rolls.get(key, ()))))
        for key, score in _rolled(draft).items()
    ]
    prices = (
        "Level 5 costs 2. Then each level costs 1 up to 10, 2 up to 15, 4 up to 18, 8 up to 20."
    )
    return [
        Step("concept", "Who are you?", "", (NAME, PROFESSION, _destiny(draft))),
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
            budgets,
            rule=lambda: _check_names(draft, of_class),
        ),
        Step(
            "free",
            "Other abilities",
            "What is left of the free points can buy anything.",
            [field for slot in free for field in slot.fields],
            budgets,
            rule=lambda: _check_names(draft, of_class + free),
        ),
        Step(
            "gear",
            "Gear",
            fields=(WEAPON, WEAPON_DICE, WEAPON_TRACK, _weapon_ability(draft), GEAR, MONEY),
            rule=lambda: creation.check_gear(draft),
        ),
    ]


def build(draft: Draft) -> Sheet:
    name = draft[PROFESSION]
    focus = draft[OWN_FOCUS] if name == OTHER else PROFESSIONS[name].focus
    sheet = Sheet.model_validate({"attributes": _rolled(draft), "destiny": draft[_destiny(draft)]})
    sheet.profession = draft[OWN_PROFESSION] if name == OTHER else name
    sheet.focus_abilities = [FocusAbility(name=focus)] if focus else []
    for of_class, slots in ((True, class_slots(draft)), (False, free_slots(draft))):
        for slot in slots:
            if draft[slot.level] and slot.title(draft):
                key, level = f"a{len(sheet.abilities) + 1}", draft[slot.level]
                sheet.abilities.append(
                    Ability(id=key, name=slot.title(draft), level=level, class_ability=of_class)
                )
    if weapon := draft[WEAPON]:
        used = next((a.id for a in sheet.abilities if a.name == draft[_weapon_ability(draft)]), "")
        sheet.weapons = [
            Weapon(name=weapon, damage=draft[WEAPON_DICE], track=draft[WEAPON_TRACK], ability=used)
        ]
    creation.equip(sheet, draft)
    return sheet


def _paper_steps(draft: Draft) -> list[Step]:
    fields = (
        NAME,
        replace(OWN_PROFESSION, label="Profession", required=False, suggestions=tuple(PROFESSIONS)),
    )
    intro = "Add abilities, weapons and gear on the sheet."
    return [Step("scores", "Name and attributes", intro, (*fields, *SCORES.values(), DESTINY))]


def _paper_build(draft: Draft) -> Sheet:
    scores = {key: draft[field] for key, field in SCORES.items()}
    return Sheet.model_validate(
        {"attributes": scores, "profession": draft[OWN_PROFESSION], "destiny": draft[DESTINY]}
    )


GUIDED = Way(steps, build, lambda draft: "4d6, dropping the lowest")
PAPER = Way(_paper_steps, _paper_build)


def improvise(draft: Draft, dice: Dice) -> None:
    draft.suggest(NAME, random_name(dice))
    draft.suggest(PROFESSION, dice.pick(list(PROFESSIONS)))
    GUIDED.roll(draft, dice, "scores")
    of_class = class_slots(draft)
    held = [slot.title(draft) for slot in of_class]
    weapon = "Rifle" if "Rifle" in held else "Pistol"
    others = [name for name in tables.ABILITIES if name not in (*held, weapon)]
    names = [weapon] * (weapon not in held) + dice.draw(others, 3)
    free = free_slots(draft)[:3]
    for slot, name in zip(free, names, strict=False):
        draft.answers[slot.fields[0].key] = name
    _buy(draft, of_class, CLASS_POINTS, dice)
    _buy(draft, free, FREE_POINTS, dice)
    draft[WEAPON], draft[GEAR], draft[MONEY] = (
        weapon,
        "Greatcoat\nPocket watch\nLantern",
        5 * dice.die(10),
    )


def _buy(draft: Draft, slots: list[Slot], points: int, dice: Dice) -> None:
    levels = {slot.level: tables.FIRST_LEVEL for slot in slots}
    points -= len(slots) * tables.cost_of(tables.FIRST_LEVEL)
    while within_reach := [
        f for f, level in levels.items() if tables.price_of(level + 1) <= points
    ]:
        field = dice.pick(within_reach)
        levels[field] += 1
        points -= tables.price_of(levels[field])
    for field, level in levels.items():
        draft[field] = level
