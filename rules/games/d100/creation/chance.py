"""Answering guided creation at random."""

from rules.core import limits
from rules.core.creation import GEAR, MONEY, spread
from rules.core.dice import Dice
from rules.core.fields import NAME, Choices
from rules.core.homebrew import choice_key
from rules.core.names import random_name
from rules.games.d100 import homebrew
from rules.games.d100.creation import guided, scores, superpowers
from rules.games.d100.creation.guided import GUIDED
from rules.games.d100.creation.pyramid import SLOTS, Pyramid
from rules.games.d100.creation.scores import Generation, Worksheet
from rules.games.d100.creation.training import AGE, Training

SPECIALITIES = {
    "Art": ("Painting", "Poetry", "Carving"),
    "Craft": ("Carpentry", "Leatherwork", "Smithing", "Weaving"),
    "Culture": ("Highlanders", "Islanders", "River towns"),
    "Language": ("Trade tongue", "Old speech", "Northern"),
    "Literacy": ("Native", "Old speech"),
    "Lore": ("Beasts", "Herbs", "History", "Legends"),
    "Musicianship": ("Drum", "Flute", "Harp"),
    "Pilot": ("Aircraft", "Airships"),
    "Science": ("Astronomy", "Biology", "Chemistry"),
}
PASSIONS = (
    ("Love of family", "person"),
    ("Loyalty to home", "group"),
    ("Protect the weak", "person"),
    ("Hatred of slavers", "group"),
    ("Fear of the undead", "thing"),
    ("Desire for gold", "thing"),
)
HAND_WEAPONS = ("Axe", "Broadsword", "Mace", "Shortsword", "One-handed spear")
SECOND_WEAPONS = ("Bow", "Sling", "Javelin", "Buckler")
SUITS = ("No armour", "Furs", "Gambeson", "Gambeson", "Linothorax")


def improvise(worksheet: Worksheet, dice: Dice) -> None:
    worksheet.suggest(NAME, random_name(dice))
    for question in (*guided.callings_fields(worksheet), *homebrew.species_fields(worksheet)):
        worksheet.suggest(question, dice.pick(list(question.choices)))
    worksheet.suggest(AGE, dice.pick(("Adult", "Adult", "Adult", "Middle-aged")))
    worksheet.suggest(guided.HEIGHT, (155 + dice.die(35)) / 100)
    _characteristics(worksheet, dice)
    if worksheet[guided.SUPERHERO]:
        cores = dice.draw(superpowers.CORES.choices, superpowers.allowance(worksheet))
        worksheet[superpowers.CORES] = tuple(cores)
    training = guided.training_of(worksheet)
    if isinstance(training, Pyramid):
        _pyramid(worksheet, dice)
    else:
        _skills(training, dice)
    for key in ("spells", "passions"):
        GUIDED.roll(worksheet, dice, key)
    _choose(worksheet, guided.spells_field(worksheet), dice)
    drawn = dice.draw(PASSIONS, len(guided.PASSIONS))
    for (name, regard), (passion, kind) in zip(guided.PASSIONS.values(), drawn, strict=True):
        worksheet[name] = passion
        worksheet[regard] = kind
    first = dice.pick((*HAND_WEAPONS, *homebrew.WEAPON.entries(worksheet.homebrew)))
    weapons = (choice_key(first), dice.pick(SECOND_WEAPONS), "Dagger")
    worksheet[homebrew.weapons_field(worksheet)] = weapons
    suit = dice.pick((*SUITS, *homebrew.ARMOUR.entries(worksheet.homebrew)))
    worksheet[homebrew.suit_field(worksheet)] = suit
    arrows = "\n20 Arrows" if "Bow" in weapons else ""
    worksheet[GEAR] = f"Backpack\nBedroll\nWaterskin\n3 Torches{arrows}"
    worksheet[MONEY] = 10 * sum(dice.roll(2, 6))


def _choose(worksheet: Worksheet, question: Choices, dice: Dice, without: str = "") -> None:
    worksheet[question] = tuple(
        dice.draw((key for key in question.choices if key != without), question.maximum)
    )


def _characteristics(worksheet: Worksheet, dice: Dice) -> None:
    GUIDED.roll(worksheet, dice, "scores")
    _choose(worksheet, scores.advantages_field(worksheet), dice)
    generation = Generation(worksheet)
    if generation.points:
        # Each starts at 8 if its dice allow, so that none is left absurdly low.
        starts = {
            field: max(field.low, min(8, (field.low + field.high) // 2 - 2))
            for field in generation.fields.values()
        }
        room = {field: field.high - start for field, start in starts.items()}
        for field, more in spread(generation.budget - sum(starts.values()), room, dice).items():
            worksheet[field] = starts[field] + more


def _skills(training: Training, dice: Dice) -> None:
    worksheet = training.worksheet
    for source in training.sources:
        _choose(worksheet, source.standard, dice)
        _choose(
            worksheet, source.professional, dice, without=dice.pick(source.calling.rivals or [""])
        )
        for skill, names in SPECIALITIES.items():
            questions = source.specialities_of(skill)
            for question, name in zip(questions, dice.draw(names, len(questions)), strict=True):
                worksheet[question] = name
    cap = worksheet.options.skill_cap or limits.SCORE
    for pool in training.pools:
        points = training.points()
        room = {field: min(field.high, cap - points[each]) for each, field in pool.fields.items()}
        for field, value in spread(pool.total, room, dice, lump=5).items():
            worksheet[field] = value


def _pyramid(worksheet: Worksheet, dice: Dice) -> None:
    for position, slot in enumerate(SLOTS):
        pyramid = Pyramid(worksheet)
        worksheet[slot] = dice.pick(pyramid.fitting(position) or pyramid.candidates(position))
    for name, field in Pyramid(worksheet).names.items():
        if name in SPECIALITIES:
            worksheet[field] = dice.pick(SPECIALITIES[name])
