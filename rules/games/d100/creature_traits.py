"""What creatures can do that people cannot, each in a line."""

from typing import NamedTuple

from rules.core.loose import fold
from rules.core.words import key_of


class Listed(NamedTuple):
    name: str
    line: str


_LINES = {
    "Adhering": "Moves on walls and ceilings, at half its Movement.",
    "Aquatic": "Out of water it suffocates after CON minutes, or half that if it is active.",
    "Blood Sense": "Smells blood from 1d6+6 km away.",
    "Breathe Flame": "One action: a cone CON m long and a quarter as wide burns every location. "
    "Evade halves it, and armour counts. Using it again too soon takes ever harder Endurance "
    "rolls, or a level of fatigue.",
    "Burrower": "Tunnels at its full Movement.",
    "Camouflaged": "Perception to spot it is two grades harder.",
    "Characteristic Drain": "Its attack takes points from a characteristic.",
    "Cold-Blooded": "Below 15 °C it has Initiative −6 and one Action Point fewer. "
    "Below 5 °C it is helpless.",
    "Dark Sight": "Darkness gives it no penalty.",
    "Death Sense": "Senses death within half its INT in km.",
    "Disease Immunity": "No disease affects it.",
    "Diving Strike": "Once a round, from a full move away, it attacks with Size and Damage "
    "Modifier a step higher.",
    "Earth Sense": "Darkness gives it no penalty within INT m, or half that above ground.",
    "Echolocation": "Stealth against it is two grades harder.",
    "Engulfing": "Swallows a victim of up to half its SIZ, who is bitten at least once and then "
    "suffocates.",
    "Flying": "In the air it rolls Fly in place of Evade.",
    "Formidable Natural Weapons": "Can parry with its natural weapons.",
    "Frenzy": "When wounded or provoked it rolls Willpower. On a failure it only attacks or "
    "closes for CON rounds, heedless of Serious Wounds, fatigue and mind control, and is then "
    "Exhausted.",
    "Gaze Attack": "Its gaze harms those who meet it, or costs an Action Point to aim.",
    "Grappler": "A hit also grips, and a parried attack gives Grip or Pin Weapon. "
    "It holds on with Brawn.",
    "Hold Breath": "Goes without air for CON minutes, or half that if it is active.",
    "Immunity": "One source of damage cannot harm it.",
    "Intimidate": "Foes roll Willpower. A failure backs off for a round, and a fumble flees. "
    "A critical need not roll again in this encounter.",
    "Leaper": "Winning a leap also deals one natural weapon's damage, which only a passive block "
    "reduces.",
    "Life Sense": "Senses life within its Willpower in m. With a touch and Perception it knows "
    "someone's health.",
    "Magic Sense": "Senses magic within its Willpower in m. With a touch and Perception it knows "
    "someone's magic.",
    "Multi-Headed": "One more Action Point for each extra head, lost with that head. "
    "Each head resists mind spells for itself.",
    "Multi-Limbed": "One more Action Point for each extra pair of fighting limbs, lost with that "
    "pair.",
    "Night Sight": "Sees darkness as one step lighter.",
    "Poison Immunity": "No poison affects it.",
    "Regeneration": "Regains Hit Points by itself.",
    "Swimmer": "In water it rolls Swim in place of Athletics and Evade.",
    "Terrifying": "Foes roll Willpower once a fight. A success cannot attack for a round, a "
    "failure flees, and a fumble faints. A critical is unshaken.",
    "Trample": "With Athletics, against up to half its SIZ: twice its Damage Modifier, a Size "
    "larger. It is free while moving over someone, and one Action Point against the prone.",
    "Undead": "Ignores fatigue and Serious Wounds. A Major Wound does not stop it, but destroys "
    "it in the head or chest where its spirit is bound.",
    "Vampiric": "A bite that wounds also drains blood, which adds fatigue.",
    "Venomous": "Its bite or sting carries venom.",
    "Wing Buffet": "One attack deals its Damage Modifier to all within 3 m of its front and sides.",
}
TRAITS = {key_of(name): Listed(name, line) for name, line in _LINES.items()}
_KEYS = {fold(key): key for key in TRAITS}


def key_for(name: str) -> str:
    """The key of the listed trait that "Cold Blooded" or "Immunity (Fire)" is, or else ""."""
    return _KEYS.get(fold(name.partition("(")[0]), "")
