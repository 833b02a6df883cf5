"""Playing a contest without the web app. Its state and both sheets are stored between steps."""

import json

from rules.core import patch
from rules.core.contests import FIRST, GM, SECOND, Side
from rules.core.dice import Dice
from rules.core.document import load
from rules.games.d100.arms import WEAPONS
from tests.rules.playing import Scripted, d100

EVERYWHERE = ("right_leg", "left_leg", "abdomen", "chest", "right_arm", "left_arm", "head")


class Contest:
    """A contest between Asha and a Goblin, who is an NPC unless `npcs` says otherwise."""

    def __init__(self, key, first, second, npcs=(SECOND,), hidden=(), unseen=()):
        self.rules = first.game.contests[key]
        self.characters = {FIRST: first, SECOND: second}
        self.names = {FIRST: "Asha", SECOND: "Goblin"}
        self.npcs = npcs
        self.hidden = hidden
        self.unseen = unseen
        self.changes = []  # each step's, with the character that they are to
        self.said = {FIRST: [], SECOND: []}
        self.offered = {FIRST: [], SECOND: []}

    def sides(self, dice=None, rolling=()):
        """Only the sides in `rolling` have dice, so a roll for anyone else fails the test."""
        sides = {}
        for role, character in self.characters.items():
            play = character.begin(dice if role in rolling else Scripted())
            play.unseen = role in self.unseen
            sides[role] = Side(
                self.names[role], character.game, play, role in self.npcs, role in self.hidden
            )
        return sides

    @property
    def state(self):
        return load(self.rules.state_type, json.loads(self.stored))

    def _keep(self, state, sides, dice):
        dice.finish()
        self.stored = state.model_dump_json()
        for role, side in sides.items():
            character = self.characters[role]
            before = character.sheet
            side.game.check(side.play)
            character.sheet = side.play.sheet.model_dump(mode="json")
            if changes := patch.diff(before, character.sheet):
                self.changes.append((character, changes))
            self.said[role] += side.play.outcome.sentences
            self.offered[role] += side.play.outcome.offers
        self.questions = self.rules.questions(self.state, sides)
        self.report = self.rules.report(self.state, sides)
        return self

    def start(self, *faces, second=None, encounter="on", **first):
        dice = _dice(faces)
        sides = self.sides(dice, (FIRST, SECOND) if second else (FIRST,))
        inputs = {FIRST: first, SECOND: second or {}, GM: {"encounter": encounter}}
        return self._keep(self.rules.start(sides, inputs), sides, dice)

    @property
    def waiting(self):
        """The question that has to be answered, if there is one."""
        return next((each for each in self.questions if not each.optional), None)

    @property
    def choices(self):
        return [offer.label for offer in self.waiting.offers]

    def optional(self, role):
        asked = (each for each in self.questions if each.optional and each.role == role)
        return [offer.label for each in asked for offer in each.offers]

    def tap(self, label, *faces, by=None, **inputs):
        question, offer = next(
            (each, offer)
            for each in self.questions
            for offer in each.offers
            if offer.label == label and by in (None, each.role)
        )
        dice = _dice(faces)
        state = self.state
        sides = self.sides(dice, (question.role,))
        form = self.rules.form(state, sides, question.role, offer.action)
        assert inputs.keys() <= {field.key for field in form.fields}
        assert form.dice_hint or not (isinstance(dice, Scripted) and dice.faces)
        self.rules.answer(state, sides, question.role, offer.action, inputs | offer.values)
        return self._keep(state, sides, dice)

    @property
    def text(self):
        return "\n".join(f"{line.text} {line.verdict}".strip() for line in self.report.lines)

    @property
    def public(self):
        """Everything that a player can read."""
        report = self.report
        texts = []
        for line in (report.title, *report.lines, report.summary):
            if line.public:
                texts += [line.public, line.verdict, line.why * (line.public == line.text)]
        for question in self.questions:
            if question.role not in (GM, *self.npcs):
                texts += [question.text, *(f"{o.label} {o.help}" for o in question.offers)]
        texts += [text for role in self.said if role not in self.npcs for text in self.said[role]]
        return "\n".join(filter(None, texts))

    def undo(self):
        for character, changes in reversed(self.changes):
            character.undo(changes)


def _dice(faces):
    return faces[0] if faces and isinstance(faces[0], Dice) else Scripted(*faces)


SPEAR = {"name": "Spear", "damage": "1d8+1", "armour_points": 4, "hit_points": 5}
SHORTSWORD = {"name": "Shortsword", "damage": "1d6", "armour_points": 6, "hit_points": 8}
SHIELD = {"name": "Shield", "damage": "1d4", "size": "L", "armour_points": 4, "hit_points": 9}
BOW = WEAPONS["Bow"].model_dump()
PISTOL = WEAPONS["Pistol"].model_dump()
GREAT_SPEAR = WEAPONS["Two-handed spear"].model_dump()


def asha(weapon=SPEAR, style=76, traits="", **given):
    """A of the worked exchanges: a Damage Modifier of +1d2, and 2 Luck Points."""
    styles = [{"name": "Hunter", "detail": traits}]
    overrides = {"styles:r1": str(style)}
    return d100(
        **{"STR": 13, "styles": styles, "weapons": [weapon], "overrides": overrides} | given
    )


def goblin(style=62, traits="", **given):
    """G of the worked exchanges: legs 5, abdomen 6, chest 7, arms 4, head 5, and 1 armour."""
    skills = {"standard:evade": "62", "standard:endurance": "48", "standard:brawn": "42"}
    usual = {
        "SIZ": 11,
        "styles": [{"name": "Raider", "detail": traits}],
        "weapons": [SHORTSWORD, SHIELD],
        "armour": dict.fromkeys(EVERYWHERE, 1),
        "overrides": {"styles:r1": str(style), **skills},
    }
    return d100(**usual | given)


def attack(attacker, defender, *faces, npcs=(SECOND,), hidden=(), row="r1", **inputs):
    key = next(key for key, each in attacker.game.contests.items() if each.action == "attack")
    return Contest(key, attacker, defender, npcs, hidden).start(*faces, row=row, **inputs)


def hit_points(character, location):
    return character.stats.place(location).current


def points(character, pool="action_points"):
    return character.stats.pool(pool).current


def lasting(character):
    return {each.name: each.left for each in character.stats.conditions}
