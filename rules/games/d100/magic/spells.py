"""The listed spells, and the conditions that they leave."""

from dataclasses import dataclass
from typing import Literal

from rules.core.conditions import ConditionType
from rules.core.document import Ends
from rules.core.stats import Severity
from rules.core.words import key_of

Duration = Literal["Instant", "Concentration", "Scene", "Special"]


@dataclass(frozen=True)
class Listed:
    """`line` may name the caster's {POW}, {half} of it, and {fivefold} it.

    `on` is whom the spell affects: the caster or the surroundings, a willing "friend" who may be
    the caster, or a "foe". The condition that it leaves has `effect`, if it leaves one.
    """

    name: str
    duration: Duration
    reach: Literal["Ranged", "Touch", ""]
    line: str
    effect: str = ""
    on: Literal["caster", "friend", "foe"] = "caster"
    resist: Literal["endurance", "willpower", ""] = ""
    ends: Ends = "encounter"

    @property
    def key(self) -> str:
        return key_of(self.name)

    @property
    def condition(self) -> str:
        return f"spell_{self.key}"

    @property
    def takes_target(self) -> bool:
        return self.on != "caster" or bool(self.resist)


_SPELLS = (
    Listed(
        "Alarm", "Special", "", "Warns you, anywhere, when a living thing above SIZ 1 enters.",
        "Warns of an intruder.", ends="hand",
    ),
    Listed("Avert", "Instant", "Ranged", "Ends a spell, or counters one being cast.", on="friend"),
    Listed(
        "Befuddle", "Scene", "Ranged", "Leaves someone too confused to do more than defend.",
        "Can only defend. Any attack or threat ends it.", "foe", "willpower",
    ),
    Listed(
        "Bladesharp", "Scene", "Touch", "An edged or piercing hand weapon rolls a larger die.",
        "The weapon's die is a step larger.", "friend",
    ),
    Listed(
        "Bludgeon", "Scene", "Touch", "A blunt hand weapon rolls a larger die.",
        "The weapon's die is a step larger.", "friend",
    ),
    Listed(
        "Breath", "Special", "Touch", "One breath lasts {half} min, or until they speak.",
        "Needs no air. Speaking ends it.", "friend", ends="minutes",
    ),
    Listed(
        "Calm", "Scene", "Ranged", "Takes the heat out of someone's passions.",
        "Passions are dampened.", "foe", "willpower",
    ),
    Listed("Chill", "Instant", "Touch", "Makes something hand-sized cold, and does no damage."),
    Listed(
        "Darkness", "Concentration", "Ranged", "Dims all ordinary light across {POW} m².",
        "Keeps an area dark, until disturbed.",
    ),
    Listed(
        "Disruption", "Instant", "Ranged", "1d3 damage to a random location, through any armour.",
        on="foe", resist="endurance",
    ),
    Listed("Extinguish", "Instant", "Ranged", "Puts out small, ordinary fires."),
    Listed(
        "Find", "Concentration", "Ranged",
        "Senses one kind of thing, but not through metal or 1 m of earth. Livestock can resist.",
        "Senses what is sought, until disturbed.",
    ),
    Listed(
        "Firearrow", "Scene", "Touch",
        "Missiles burn for +1d3, and set fire on a Magic roll unless they impale. Wood burns up.",
        "The weapon's missiles do +1d3.", "friend",
    ),
    Listed(
        "Fireblade", "Scene", "Touch", "A hand weapon burns for +1d3. A wooden haft burns up.",
        "The weapon does +1d3.", "friend",
    ),
    Listed(
        "Glue", "Scene", "Touch", "Joins two things, with a Brawn of {fivefold}%.",
        "Holds two things together.",
    ),
    Listed(
        "Heal", "Instant", "Touch", "Mends a Minor Wound, or treats a worse one. Stops bleeding.",
        on="friend",
    ),
    Listed("Ignite", "Instant", "Ranged", "Sets fire to a patch the size of a hand."),
    Listed("Knock", "Instant", "Touch", "Opens one ordinary lock or bar."),
    Listed(
        "Light", "Concentration", "Ranged", "Shines like a lantern, or cancels Darkness.",
        "Shines like a lantern, until disturbed.",
    ),
    Listed(
        "Lock", "Special", "Touch", "Holds a lock or bar shut. Its point stays spent meanwhile.",
        "Its point does not come back until it is removed.", ends="hand",
    ),
    Listed(
        "Phantasm", "Concentration", "Ranged", "Shapes mist or leaves into a figure.",
        "Keeps a figure in shape, until disturbed.",
    ),
    Listed(
        "Sleep", "Special", "Touch",
        "Someone of up to SIZ {POW} sleeps for {half} h, after 1d3 rounds. It fails in a fight.",
        "Asleep.", "foe", "endurance", "minutes",
    ),
    Listed(
        "Vigor", "Scene", "Touch", "Sets aside the fatigue of exertion, while it lasts.",
        "Fatigue from exertion has no effect.", "friend",
    ),
    Listed(
        "Witchsight", "Scene", "Ranged",
        "Shows magic and the invisible. Those in hiding can resist.",
        "Sees magic and the invisible.", resist="willpower",
    ),
)  # fmt: skip
SPELLS = {spell.key: spell for spell in _SPELLS}
SOUGHT = ("Arrows", "Flaw", "Livestock", "Loot", "Object", "Sickness")
# Each kind of Find is a spell of its own.
NAMES = tuple(sorted([*(s.name for s in _SPELLS), *(f"Find ({each})" for each in SOUGHT)]))

SPELL_CONDITIONS = tuple(
    ConditionType(
        spell.condition,
        f"{spell.name} spell",
        spell.effect,
        spell.ends,
        Severity.DOWN if spell.key == "sleep" else None,
    )
    for spell in _SPELLS
    if spell.effect
)
ENDED_BY_A_WOUND = frozenset(
    spell.condition
    for spell in _SPELLS
    if spell.duration == "Concentration" or spell.key in ("befuddle", "sleep")
)


def spell_key(name: str) -> str:
    """The key of the listed spell that has this name, or nothing."""
    key = key_of(name)
    key = "find" if key.startswith("find_") else {"vigour": "vigor"}.get(key, key)
    return key if key in SPELLS else ""
