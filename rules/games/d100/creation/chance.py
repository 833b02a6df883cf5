"""Answering guided creation at random."""

from rules.core import limits
from rules.core.creation import GEAR, MONEY, spread
from rules.core.dice import Dice
from rules.core.fields import NAME, Choices
from rules.core.names import random_name
from rules.games.d100.creation import guided, scores
from rules.games.d100.creation.guided import GUIDED
from rules.games.d100.creation.pyramid import SLOTS, Pyramid
from rules.games.d100.creation.scores import Draft, Generation
from rules.games.d100.creation.training import AGE, CAREER, CULTURE, Training
from rules.games.d100.outfitting import SUIT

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


def improvise(draft: Draft, dice: Dice) -> None:
    draft.suggest(NAME, random_name(dice))
    draft.suggest(CULTURE, dice.pick(list(CULTURE.choices)))
    draft.suggest(CAREER, dice.pick(list(CAREER.choices)))
    draft.suggest(AGE, dice.pick(("Adult", "Adult", "Adult", "Middle-aged")))
    draft.suggest(guided.HEIGHT, (155 + dice.die(35)) / 100)
    _characteristics(draft, dice)
    training = guided.training_of(draft)
    if isinstance(training, Pyramid):
        _pyramid(draft, dice)
    else:
        _skills(training, dice)
    for key in ("spells", "passions"):
        GUIDED.roll(draft, dice, key)
    _choose(draft, guided.spells_field(draft), dice)
    drawn = dice.draw(PASSIONS, len(guided.PASSIONS))
    for fields, passion in zip(guided.PASSIONS.values(), drawn, strict=True):
        draft[fields[0]], draft[fields[1]] = passion
    draft[guided.WEAPONS] = (dice.pick(HAND_WEAPONS), dice.pick(SECOND_WEAPONS), "Dagger")
    draft[SUIT] = dice.pick(("No armour", "Furs", "Gambeson", "Gambeson", "Linothorax"))
    draft[GEAR] = "Backpack\nBedroll\nWaterskin\n3 Torches"
    draft[MONEY] = 10 * sum(dice.roll(2, 6))


def _choose(draft: Draft, asked: Choices, dice: Dice, without: str = "") -> None:
    draft[asked] = tuple(dice.draw((key for key in asked.choices if key != without), asked.most))


def _characteristics(draft: Draft, dice: Dice) -> None:
    GUIDED.roll(draft, dice, "scores")
    _choose(draft, scores.advantages_field(draft), dice)
    generation = Generation(draft)
    if generation.points:
        room = dict.fromkeys(generation.fields.values(), 18 - 8)
        for field, more in spread(generation.tier.points - 8 * len(room), room, dice).items():
            draft[field] = 8 + more


def _skills(training: Training, dice: Dice) -> None:
    draft = training.draft
    for source in training.sources:
        _choose(draft, source.standard, dice)
        _choose(draft, source.professional, dice, without=dice.pick(source.calling.rivals or [""]))
        for slot, asked in source.specialities.items():
            draft[asked] = dice.pick(SPECIALITIES[slot.split()[0]])
    cap = draft.options.skill_cap or limits.SCORE
    for pool in training.pools:
        points = training.points()
        room = {field: min(field.high, cap - points[each]) for each, field in pool.fields.items()}
        for field, value in spread(pool.total, room, dice, lump=5).items():
            draft[field] = value


def _pyramid(draft: Draft, dice: Dice) -> None:
    for position, slot in enumerate(SLOTS):
        pyramid = Pyramid(draft)
        draft[slot] = dice.pick(pyramid.fitting(position) or pyramid.candidates(position))
    for name, field in Pyramid(draft).names.items():
        if name in SPECIALITIES:
            draft[field] = dice.pick(SPECIALITIES[name])
