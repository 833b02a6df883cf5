"""Random things done to a sheet: mostly sensible, often extreme, sometimes nonsense."""

from rules.core.dice import Dice, TypedDice
from rules.core.errors import RuleError
from rules.core.fields import Blow, Choice, Choices, DiceText, Flag, Measure, Number, Prose
from rules.registry import GAMES
from tests.rules.playing import Character, built, improvised

NONSENSE = (
    *("", " ", "abc", "-1", "−5", "0", "99999", "1e9", "nan", "1,8", "1000d1000", "d%+" * 60 + "1"),
    *("\0", "\ud800", "x" * 121, "a.b", "a:b", ":", "%s {0}", "Dead", "Magic", "__class__", "٣"),
)
WORDS = ("Lore", "Magic", "Каźmierz 龍", " two  words ", "x" * 120, "one\r\ntwo\n")


def answer(field, random):
    """Text for a field, as a user might type it."""
    if field.hidden and isinstance(field, Prose):
        return ""  # only an offer fills these in
    if random.random() < 0.06:
        return random.choice(NONSENSE)
    if isinstance(field, Number):
        near = (max(field.low, min(field.high, random.randint(0, top))) for top in (3, 9, 30))
        return str(random.choice((field.low, field.high, *near)))
    if isinstance(field, Choices):
        return ",".join(
            random.sample(list(field.choices), min(len(field.choices), field.maximum, 3))
        )
    if isinstance(field, Choice):
        return random.choice(list(field.choices) or [""])
    samples = {
        Blow: ("0", "1", "2", "3", "5", "8", "13", "30", "999", "2d6"),
        Flag: ("", "on"),
        Measure: ("", "0", "1,8", "999999"),
        DiceText: ("0", "-1d4", "100d6"),
    }
    return random.choice(samples.get(type(field), WORDS))


def some_options(game, random):
    options = {}
    for field in GAMES[game].option_fields:
        try:
            options[field.key] = field.read(answer(field, random))
        except RuleError:
            continue
    return options


def samples_of(game):
    """The game's sample sheets, or a random one if it has none."""
    sheets = [sheet.model_dump(mode="json") for _, sheet in GAMES[game].samples()]
    return sheets or [built(game, improvised(game, 1)).sheet]


def someone(game, random):
    """A sample character, or one made at random, under any options."""
    options = some_options(game, random)
    if random.random() < 0.8:
        return Character(game, random.choice(samples_of(game)), options)
    return built(game, improvised(game, random.random(), options))


class Meddler:
    def __init__(self, hero, random):
        self.hero = hero
        self.game = hero.game
        self.random = random
        self.offers = []
        self.tried = 0
        self.accepted = 0

    def assert_it_played(self):
        """Refusals are tolerated, so a run proves something only if enough was accepted."""
        assert self.accepted >= max(1, self.tried // 8), f"{self.accepted} of {self.tried} accepted"

    def step(self, action=None):
        """Do one thing. Returns whether it was accepted, having checked that it can be stored."""
        play = self.hero.begin(Dice(self.random))
        if not action and self.random.random() < 0.25:
            return self._edit(play)
        action, values = self._intent(play, action)
        self.tried += 1
        try:
            if self.random.random() < 0.05:
                play.dice = TypedDice(self.random.choice(("1", "6 6 1", "00", *NONSENSE)))
            self.offers = self.game.perform(play, action, values).offers
        except RuleError:
            return False
        self.hero.keep(play)
        self.accepted += 1
        return True

    def _intent(self, play, key):
        random = self.random
        given = {}
        offers = self.offers + [offer for each in play.stats.notices for offer in each.offers]
        offers += self.game.manoeuvres(play.stats)
        if key and (fitting := [offer for offer in offers if offer.action == key]):
            given = random.choice(fitting).values
        elif not key and offers and random.random() < 0.4:
            offer = random.choice(offers)
            key = offer.action
            given = offer.values
        common = ("hit", "hit", "rest", "roll", "add_modifier", "override")
        common = [each for each in common if each in self.game.actions]
        key = key or random.choice(random.choice((common, list(self.game.actions))))
        targets = self._targets(play, key)
        values = {
            field.key: random.choice(targets[field.key])
            if targets.get(field.key) and not isinstance(field, Choice | Number)
            else answer(field, random)
            for field in self.game.action(key).fields(lambda: play.stats)
        }
        if values.get("ends") in ("", "hand", "encounter", "healed"):
            values["length"] = "1"
        return key, values | given

    def _targets(self, play, key):
        ids = {name: [row.id for row in getattr(play.sheet, name)] for name in self.game.lists}
        ids["modifier"] = [row.id for row in play.sheet.modifiers]
        stats = list(play.stats.stat)
        checks = [check.key for check in play.stats.checks]
        return {
            "row": ids.get(key.removeprefix("remove_").removeprefix("move_"))
            or [n for rows in ids.values() for n in rows],
            "stat": self.random.choice((stats, stats[:16], checks, list(play.sheet.overrides))),
            "location": ids.get("locations"),
            "value": ("0", "1", "999", "9999", "-9999", "2d6", "-100d6", "L", "1.5"),
            "expression": ("", "1d6", "2d8+1"),
            "purse": ids["money"],
            "way": ("",),
        }

    def _edit(self, play):
        fields = list(self.game.fields(play.sheet))
        rows = [(name, row.id) for name in self.game.lists for row in getattr(play.sheet, name)]
        if rows and self.random.random() < 0.4:
            fields = self.game.row_fields(play, *self.random.choice(rows))
        field = self.random.choice(self.random.choice((fields, fields[:11])))
        try:
            self.hero.set(field.key, answer(field, self.random))
        except RuleError:
            return False
        return True


def worn_in(game, random, steps):
    meddler = Meddler(someone(game, random), random)
    for _ in range(steps):
        meddler.step()
    meddler.assert_it_played()
    return meddler.hero
