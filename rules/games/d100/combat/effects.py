"""The Special Effects: what each does, in a line, and when it can be chosen."""

from collections.abc import Callable
from dataclasses import dataclass

from rules.core import dice
from rules.core.contests import OPPONENT
from rules.core.outcome import Success
from rules.games.d100.combat.readiness import in_hand
from rules.games.d100.combat.state import ATTACKER, DEFENDER, Fight
from rules.games.d100.sheet import Weapon

HOLDS = ("entangled", "entangled_limb", "gripped", "pinned")


@dataclass(frozen=True)
class Opening:
    """The exchange as one side sees it, when choosing."""

    fight: Fight
    role: str

    @property
    def critical(self) -> bool:
        return self.fight.state.success(self.role) is Success.CRITICAL

    @property
    def foe_fumbled(self) -> bool:
        return self.fight.state.success(OPPONENT[self.role]) is Success.FUMBLE

    @property
    def ranged(self) -> bool:
        return self.fight.state.ranged

    @property
    def in_reach(self) -> bool:
        """A defender can do nothing to someone who shot from afar."""
        return self.role == ATTACKER or not self.ranged

    @property
    def foe_weapon(self) -> Weapon | None:
        """The weapon that the foe used, or else the first thing that they hold."""
        foe = OPPONENT[self.role]
        held = in_hand(self.fight.play(foe))
        used = self.fight.state.weapon_of(foe)
        if used and not used.natural:
            held = [each for each in held if each.id == used.id]
        return next((each for each in held if not each.natural), None)

    def wields(self, *tags: str) -> bool:
        weapon = self.fight.state.weapon_of(self.role)
        return weapon is not None and not weapon.tags.isdisjoint(tags)

    def suffers(self, *conditions: str) -> bool:
        return any(map(self.fight.play(self.role).sheet.has_condition, conditions))

    def took(self, effect: str) -> int:
        return self.fight.state.times(effect, self.role)

    def foe_within_double(self, score: str) -> bool:
        own = self.fight.play(self.role).stats.number(score)
        return self.fight.play(OPPONENT[self.role]).stats.number(score) <= 2 * own


def _can_choose_location(at: Opening) -> bool:
    steady = not at.ranged or at.critical or at.fight.state.sitting_target
    body = at.fight.play(DEFENDER).sheet.locations
    return steady and bool(body) and not at.took("marksman") and not at.took("damage_weapon")


def _can_damage_weapon(at: Opening) -> bool:
    target = at.foe_weapon
    if target is None or not target.hit_points or not at.in_reach or at.took("choose_location"):
        return False
    if at.role == DEFENDER:
        return at.fight.state.guard is not None
    return not at.wields("firearm") or at.critical or target.shield


def _can_maximise(at: Opening) -> bool:
    terms = dice.parse(at.fight.state.weapon.damage).terms
    count = sum(term.count for term in terms if term.sides and term.sign > 0)
    return at.critical and at.took("maximise_damage") < count


def _can_reload(at: Opening) -> bool:
    loading = at.fight.play(ATTACKER).sheet.loading.get(at.fight.state.weapon.id, 0)
    return at.ranged and at.took("rapid_reload") < loading


@dataclass(frozen=True)
class Effect:
    name: str
    roles: tuple[str, ...]
    help: str
    allowed: Callable[[Opening], bool] = lambda at: True
    stacks: bool = False
    needs_fumble: bool = False


ATTACK = (ATTACKER,)
DEFENCE = (DEFENDER,)
EITHER = (ATTACKER, DEFENDER)

# The likeliest come first, since only the first few that are legal are shown unfolded.
EFFECTS = {
    "maximise_damage": Effect(
        "Maximise Damage", ATTACK, "One of the weapon's dice shows its top face.",
        _can_maximise, stacks=True,
    ),
    "circumvent_parry": Effect(
        "Circumvent Parry", ATTACK, "The parry stops nothing.",
        lambda at: at.critical and at.fight.state.parried,
    ),
    "bypass_armour": Effect(
        "Bypass Armour", ATTACK, "Ignore worn or natural armour, whichever is more. Twice: both.",
        lambda at: at.critical and at.took("bypass_armour") < 2, stacks=True,
    ),
    "impale": Effect(
        "Impale", ATTACK,
        "Roll the weapon's dice twice, and keep the better. All but a bullet stays in the wound.",
        lambda at: at.wields("impaling"),
    ),
    "bleed": Effect(
        "Bleed", ATTACK, "If wounded, the foe resists with Endurance or tires each round.",
        lambda at: at.critical if at.wields("firearm") else at.wields("cutting"),
    ),
    "stun_location": Effect(
        "Stun Location", ATTACK,
        "If wounded, the foe resists with Endurance or loses the location for some turns.",
        lambda at: at.wields("bludgeoning"),
    ),
    "drop_foe": Effect(
        "Drop Foe", ATTACK, "If wounded, the foe resists with Endurance or is out of the fight.",
        lambda at: at.wields("firearm"),
    ),
    "entangle": Effect(
        "Entangle", EITHER,
        "A limb is held fast. On the trunk or head, the foe's skills are a grade harder.",
        lambda at: at.wields("entangling") and at.in_reach,
    ),
    "choose_location": Effect(
        "Choose Location", ATTACK, "Pick where the blow lands.", _can_choose_location
    ),
    "enhance_parry": Effect(
        "Enhance Parry", DEFENCE, "The parry stops everything, whatever its Size.",
        lambda at: at.critical and at.fight.state.parried,
    ),
    "arise": Effect("Arise", DEFENCE, "Get to your feet.", lambda at: at.suffers("prone")),
    "slip_free": Effect(
        "Slip Free", DEFENCE, "You are no longer entangled, gripped or pinned.",
        lambda at: at.critical and at.suffers(*HOLDS),
    ),
    "accidental_injury": Effect(
        "Accidental Injury", DEFENCE, "The attacker takes their own weapon's damage.",
        lambda at: not at.took("select_target"), needs_fumble=True,
    ),
    "weapon_malfunction": Effect(
        "Weapon Malfunction", DEFENCE, "The gun is useless until it is stripped and cleaned.",
        lambda at: at.fight.state.weapon.firearm, needs_fumble=True,
    ),
    "trip_opponent": Effect(
        "Trip Opponent", EITHER, "The foe resists with Brawn, Evade or Acrobatics, or falls prone.",
        lambda at: at.in_reach,
    ),
    "disarm_opponent": Effect(
        "Disarm Opponent", EITHER, "The foe resists with their Combat Style, or drops a weapon.",
        lambda at: at.in_reach and at.foe_weapon is not None and at.foe_within_double("STR"),
    ),
    "force_failure": Effect(
        "Force Failure", EITHER, "The foe loses the roll against one other effect of yours.",
        lambda at: at.fight.state.earned(at.role) > 1, needs_fumble=True,
    ),
    "rapid_reload": Effect(
        "Rapid Reload", ATTACK, "Reloading takes one action less.", _can_reload, stacks=True
    ),
    "marksman": Effect(
        "Marksman", ATTACK, "Move the hit to a neighbouring location, once it is rolled.",
        lambda at: at.ranged and not at.took("choose_location"),
    ),
    "sunder": Effect(
        "Sunder", ATTACK, "Damage beyond the armour destroys armour before it wounds.",
        lambda at: at.wields("two_handed", "sundering"),
    ),
    "bash": Effect(
        "Bash", ATTACK, "Push the foe back 1 m for every 3 damage, or every 2 with a shield.",
        lambda at: at.wields("shield", "bludgeoning") and at.foe_within_double("SIZ"),
    ),
    "grip": Effect(
        "Grip", ATTACK, "With a free hand, hold the foe so that they cannot disengage.",
        lambda at: at.fight.state.weapon.is_unarmed and not at.ranged,
    ),
    "blind_opponent": Effect(
        "Blind Opponent", DEFENCE, "The foe resists, or fights at Hard for 1d3 turns.",
        lambda at: at.critical and at.in_reach,
    ),
    "damage_weapon": Effect(
        "Damage Weapon", EITHER, "Your weapon's damage goes to the foe's weapon.",
        _can_damage_weapon,
    ),
    "pin_down": Effect(
        "Pin Down", ATTACK, "The foe resists with Willpower, or cannot return fire next turn.",
        lambda at: at.wields("firearm"), stacks=True,
    ),
    "over_penetration": Effect(
        "Over-penetration", ATTACK, "If it beats the armour, someone behind takes half damage.",
        lambda at: at.critical and at.wields("firearm"),
    ),
    "duck_back": Effect(
        "Duck Back", ATTACK, "Take cover for free, if there is any beside you.",
        lambda at: at.wields("firearm"),
    ),
    "select_target": Effect(
        "Select Target", DEFENCE, "The attack hits a bystander, who has no defence.",
        lambda at: not at.took("accidental_injury"), needs_fumble=True,
    ),
    "withdraw": Effect("Withdraw", DEFENCE, "You are no longer engaged with this foe."),
    "prepare_counter": Effect(
        "Prepare Counter", DEFENCE,
        "Name an effect in secret. If this foe picks it, you get one of your own in its place.",
        stacks=True,
    ),
    "scar_foe": Effect("Scar Foe", EITHER, "Leave a scar. It changes no number."),
}  # fmt: skip


def legal_effects(fight: Fight, role: str) -> list[str]:
    state = fight.state
    at = Opening(fight, role)
    picked = {pick.effect for pick in state.picks_of(role)}
    # The effect that a firearm's fumble gives by itself must be one that needs a fumble.
    fumble_only = role == DEFENDER and state.won(role) > state.earned(role)
    return [
        key
        for key, effect in EFFECTS.items()
        if role in effect.roles and (effect.stacks or key not in picked)
        if (at.foe_fumbled if effect.needs_fumble else not fumble_only) and effect.allowed(at)
    ]
