"""What a spell costs, and what it does to whoever it lands on."""

from rules.core.document import Document, find
from rules.core.errors import RuleError
from rules.core.numbers import divide_up
from rules.core.outcome import Offer, Roll, Success
from rules.core.time import HOUR, duration
from rules.core.words import counted
from rules.games.d100.body import Wound, location_at
from rules.games.d100.derive_skills import casting_skill
from rules.games.d100.injuries import set_damage, wound
from rules.games.d100.magic.spells import SPELLS, Listed
from rules.games.d100.magic.wielding import ENCHANTS
from rules.games.d100.pools import MAGIC, pay
from rules.games.d100.stats import Play

SPELL_DICE = "a d3 on a fumble, or any dice of the spell and a d20 for where it strikes"
SPELL_CONDITION_KEYS = frozenset(spell.condition for spell in SPELLS.values())
# What is said when a spell finds nothing to work on.
NOTHING_FOR = {
    "avert": "There is no spell to end.",
    "heal": "There is no wound that it can help.",
    **dict.fromkeys(ENCHANTS, "There is no weapon that it fits."),
}


class Working(Document):
    """A listed spell that has been cast, with all that it takes from its caster."""

    key: str
    power: int
    d3: int = 0
    d20: int = 0

    @property
    def spell(self) -> Listed:
        return SPELLS[self.key]

    @property
    def minutes(self) -> int:
        return max(1, divide_up(self.power, 2)) * (HOUR if self.key == "sleep" else 1)


def magic_skill(play: Play) -> str:
    """The key of the skill that a spell is cast with, or a refusal if none can be cast."""
    pool = play.stats.pool(MAGIC)
    if not (magic := casting_skill(play.sheet, play.stats.stat)):
        raise RuleError("Casting is a Magic roll. Add the Magic skill first.")
    if not pool.current:
        raise RuleError(f"No {pool.name}s are left, so no casting.")
    return magic.key


def pay_for(play: Play, success: Success | None) -> int:
    cost = 0 if success is Success.CRITICAL else 1
    if success is Success.FUMBLE:
        cost = play.dice.die(3)
        play.show(Roll("Cost of the fumble", [cost], cost, "1d3"))
    cost = min(cost, play.stats.pool(MAGIC).current)
    pay(play, MAGIC, cost)
    if success is Success.CRITICAL:
        play.say("A critical costs nothing.")
    return cost


def work(play: Play, key: str) -> Working:
    """Roll the spell's own dice, which are the caster's to roll."""
    working = Working(key=key, power=play.stats.number("POW"))
    if key in ("disruption", "sleep"):
        working.d3 = play.dice.die(3)
    if key == "disruption":
        working.d20 = play.dice.die(20)
    return working


def subjects(play: Play, key: str) -> dict[str, str] | None:
    """The names, by id, of what a spell could be cast on. None if it needs no such choice."""
    sheet = play.sheet
    if key in ENCHANTS:
        return {each.id: each.name for each in sheet.weapons if ENCHANTS[key](each)}
    if key == "avert":
        return {row.id: row.name for row in sheet.conditions if row.key in SPELL_CONDITION_KEYS}
    if key == "heal":
        bleeding = sheet.has_condition("bleeding")
        return {
            place.id: place.name
            for place in reversed(play.stats.places)
            if place.wound is not Wound.NONE
            if place.wound is Wound.MINOR or place.id not in sheet.treated or bleeding
        }
    return None


def land(play: Play, working: Working, subject: str = "") -> None:
    """Apply a spell to a character, and to the one of its `subjects` that was chosen."""
    choices = subjects(play, working.key)
    if choices is not None and subject not in choices:
        play.say(NOTHING_FOR[working.key])
    elif working.key == "avert":
        play.end([find(play.sheet.conditions, subject)])
    elif working.key == "heal":
        _heal(play, subject)
    elif working.key == "disruption":
        _disrupt(play, working)
    elif working.key == "sleep" and play.stats.number("SIZ") > working.power:
        play.say("Too large to be put to sleep.")
    elif working.spell.effect:
        linger(play, working, subject, choices[subject] if choices else "")
    play.recompute()


def linger(play: Play, working: Working, subject: str = "", on: str = "") -> None:
    """Leave the spell's condition. A character of another game gets just its name and its end."""
    spell = working.spell
    length = working.minutes if spell.ends == "minutes" else 1
    play.add_condition(
        f"{spell.name} spell", ends=spell.ends, length=length, subject=subject, note=on
    )
    lasts = {"minutes": f"for {duration(length)}", "encounter": "for the scene"}
    onset = f", after {counted(working.d3, 'round')}" if working.key == "sleep" else ""
    play.say(
        f"{spell.name}{on and ' on ' + on}, {lasts.get(spell.ends, 'until it is removed')}{onset}."
    )


def _heal(play: Play, location: str) -> None:
    place = play.stats.place(location)
    if place.wound is Wound.MINOR:
        set_damage(play, place, 0, ", from Heal")
    else:
        play.sheet.treated[location] = True
        play.say(
            f"{place.name}: the {place.wound.title()} Wound is stabilised, and counts as treated."
        )
    play.end_condition("bleeding")


def _disrupt(play: Play, working: Working) -> None:
    if play.sheet.locations:
        struck = location_at(play.sheet.locations, working.d20)
        wound(play, {struck.id: (working.d3, ", from Disruption")})
    else:
        play.say(f"{working.d3} damage. There is no hit location, so the GM applies it.")


def cast_alone(play: Play, key: str) -> None:
    """A spell with no target is on its caster, unless it is for a foe who is not at the table."""
    working = work(play, key)
    spell = working.spell
    choices = subjects(play, key) or {}
    if spell.on == "foe":
        if key == "disruption":
            play.show(Roll("Disruption damage", [working.d3], working.d3, "1d3, through armour"))
            play.show(Roll("Hit location", [working.d20], working.d20, "1d20"))
        elif key == "sleep":
            play.show(Roll("Rounds until asleep", [working.d3], working.d3, "1d3"))
        play.say(f"The target can resist with an opposed {spell.resist.title()} roll.")
    elif len(choices) > 1:
        for subject, name in choices.items():
            # They are in the group of Luck, since a choice and a reroll overtake each other.
            values = {"spell": key, "subject": subject}
            label = f"{spell.name}: {name}"
            # It is owed, so that the next roll does not take away a spell that has been paid for.
            play.outcome.offers.append(Offer(label, "land_spell", values, group="luck", owed=True))
    else:
        land(play, working, next(iter(choices), ""))
