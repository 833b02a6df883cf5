"""The ten creatures of the rules, with their printed figures, which stray from the formulas.

They are stat blocks, and are read as pasted ones are. Damage includes the Damage Modifier, and
locations are armour/Hit Points. Two slips in the print are mended: "Right Front" is a leg, and the
shark's head, 17-20, overlapped its left fin.
"""

from functools import cache

from rules.games.d100.importers import stat_blocks
from rules.games.d100.importers.convert import to_sheet
from rules.games.d100.sheet import Sheet

LABEL = "As printed"
CREATURES = """
Creature: Giant Ant
STR 16, CON 19, SIZ 14, DEX 15, INT 7, POW 4, CHA 0
Action Points 2, Damage Modifier +1d2, Initiative 11, Movement 12 m
Traits: Formidable Natural Weapons
Skills: Athletics 67%, Brawn 68%, Endurance 74%, Evade 56%, Perception 53%, Track 66%, Willpower 48%
Combat Style: Ant Attack (Mandibles, Sting) 67%
Weapons: Bite M 1d6+1d2; Sting M 1d4+1d2
1 Right Rear Leg 4/6, 2 Left Rear Leg 4/6, 3 Right Middle Leg 4/6, 4 Left Middle Leg 4/6
5-9 Abdomen 4/9, 10-13 Thorax 4/6, 14 Right Front Leg 4/6, 15 Left Front Leg 4/6, 16-20 Head 4/7

Creature: Bear (Grizzly)
STR 26, CON 16, SIZ 34, DEX 16, INT 10, POW 6, CHA 0
Action Points 3, Damage Modifier +1d12, Initiative 13, Movement 8 m
Traits: Intimidate, Night Sight
Skills: Athletics 68%, Brawn 79%, Endurance 66%, Evade 46%, Perception 60%, Stealth 66%
Skills: Survival 60%, Swim 68%, Track 66%, Willpower 44%
Combat Style: Ursine Fury (Bite, Claws) 78%
Weapons: Bite L 1d8+1d12; Claw H 1d8+1d12
1-3 Right Rear Leg 3/10, 4-6 Left Rear Leg 3/10, 7-9 Hindquarters 3/11, 10-12 Forequarters 3/12
13-15 Right Front Leg 3/10, 16-18 Left Front Leg 3/10, 19-20 Head 3/10

Creature: Crocodile/Alligator
STR 31, CON 19, SIZ 37, DEX 14, INT 12, POW 6, CHA 0
Action Points 2, Damage Modifier +2d6, Initiative 13, Movement 6 m
Traits: Camouflaged, Cold-Blooded, Swimmer
Skills: Athletics 47%, Brawn 99%, Endurance 78%, Evade 32%, Perception 49%, Swim 80%, Willpower 44%
Combat Style: Lurking Death (Bite, Tail) 67%
Weapons: Bite H 1d10+2d6; Tail H 1d8+2d6 (Bash, Sweep Attacks)
1-3 Tail 5/12, 4-5 Right Rear Leg 5/12, 6-7 Left Rear Leg 5/12, 8-10 Hindquarters 5/13
11-14 Forequarters 5/14, 15-16 Right Front Leg 5/12, 17-18 Left Front Leg 5/12, 19-20 Head 5/13

Creature: Dragon
STR 33, CON 35, SIZ 50, DEX 18, INT 20, POW 19, CHA 17
Action Points 4, Magic Points 19, Damage Modifier +2d8, Initiative 19, Movement 12 m
Traits: Breathe Flame [A cone 35 m long and 9 m wide], Cold-Blooded, Dark Sight, Diving Strike
Traits: Engulfing, Flying [Movement 18 m], Formidable Natural Weapons, Immunity (Fire)
Traits: Terrifying, Trample
Skills: Athletics 80%, Brawn 120%, Deceit 78%, Endurance 92%, Evade 68%, Fly 90%, Insight 78%
Skills: Locale 68%, Lore (Dragon) 68%, Perception 78%, Teach 58%, Willpower 78%, Magic 78%
Spells: Befuddle, Cleanse, Coordination, Find Treasure, Mindspeech, Spiritshield, Vigor, Witchsight
Combat Styles: Death and Destruction (Bite, Claws, Tail Sweep) 90%; Flame Breath 80%
Weapons: Bite E 1d12+2d8; Claw E 1d10+2d8; Flame Breath E 4d6 as location
Weapons: Tail E 1d10+2d8 (Bash, Sweep Attacks); Trample C 4d8
Combat Style: Trample 80% - Its Athletics
1-2 Tail 8/17, 3-4 Right Rear Leg 8/17, 5-6 Left Rear Leg 8/17, 7-8 Hindquarters 8/18
9-10 Right Wing 8/16, 11-12 Left Wing 8/16, 13-14 Forequarters 8/19, 15-16 Right Front Leg 8/17
17-18 Left Front Leg 8/17, 19-20 Head 8/17

Creature: Goblin/Orc
STR 11, CON 14, SIZ 11, DEX 11, INT 11, POW 11, CHA 7
Action Points 2, Damage Modifier +0, Initiative 11, Movement 6 m
Traits: Night Sight
Skills: Athletics 52%, Brawn 42%, Deceit 57%, Endurance 48%, Evade 62%, Perception 61%
Skills: Unarmed 52%, Willpower 42%
Combat Style: Warrior (Shortsword, Shield, Spear, Sling) 62%
Weapons: Shortsword M 1d6 6/8 (Bleed, Impale); Spear M 1d8+1 4/5 (Impale)
Weapons: Sling L 1d8 1/2 (Bash, Stun Location, Range 10/150/300)
Weapons: Shield L 1d4 4/9 (Wards 3 locations, Ranged Parry)
1-3 Right Leg 1/5, 4-6 Left Leg 1/5, 7-9 Abdomen 1/6, 10-12 Chest 1/7, 13-15 Right Arm 1/4
16-18 Left Arm 1/4, 19-20 Head 1/5

Creature: Horse
STR 26, CON 16, SIZ 31, DEX 16, INT 10, POW 6, CHA 0
Action Points 2, Damage Modifier +1d12, Initiative 11, Movement 12 m
Traits: Trample
Skills: Athletics 52%, Brawn 83%, Endurance 66%, Evade 40%, Perception 48%, Willpower 34%
Combat Styles: Rear and Plunge (Hoofs) 62%; Trample 52% - Its Athletics
Weapons: Hoof H 1d6+1d12; Trample E 2d12
1-3 Right Hind Leg 1/9, 4-6 Left Hind Leg 1/9, 7-9 Hindquarters 1/10, 10-12 Forequarters 1/11
13-14 Right Front Leg 1/8, 15-16 Left Front Leg 1/8, 17-20 Head 1/9

Creature: Minotaur
STR 15, CON 14, SIZ 22, DEX 11, INT 13, POW 11, CHA 7
Action Points 2, Damage Modifier +1d6, Initiative 12, Movement 8 m
Traits: Intimidate
Skills: Athletics 57%, Brawn 79%, Customs 66%, Endurance 66%, Evade 40%, Insight 44%, Locale 56%
Skills: Lore (Herding) 66%, Perception 54%, Unarmed 57%, Willpower 42%
Combat Style: Minotaur Warrior (Two Handed Axe, Spear, Hoplite Shield, Gore) 67%
Weapons: Gore L 1d8+1d6 (Impale); Two Handed Axe E 2d8+2+1d6 6/12; Spear H 1d10+1+1d6 4/10 (Impale)
Weapons: Hoplite Shield E 1d4+1d6 6/15 (Wards 4 locations, Ranged Parry)
1-3 Right Leg 0/7, 4-6 Left Leg 0/7, 7-9 Abdomen 0/8, 10-12 Chest 0/9, 13-14 Right Arm 0/6
15-16 Left Arm 0/6, 17-20 Head 3/7

Creature: Shark
STR 22, CON 19, SIZ 42, DEX 20, INT 6, POW 6, CHA 0
Action Points 3, Damage Modifier +2d6, Initiative 13, Movement 12 m
Traits: Blood Sense, Frenzy, Swimmer [Its Movement is in water]
Skills: Athletics 87%, Brawn 87%, Endurance 66%, Evade 55%, Perception 57%, Swim 91%, Willpower 34%
Combat Style: Jaws (Bite) 81%
Weapons: Bite E 1d10+2d6
1-3 Tail 2/12, 4-6 Dorsal Fin 2/11, 7-10 Hindquarters 2/13, 11-14 Forequarters 2/14
15-16 Right Fin 2/11, 17-18 Left Fin 2/11, 19-20 Head 2/12

Creature: Skeleton
STR 11, CON 14, SIZ 13, DEX 11, INT 11, POW 16, CHA 7
Action Points 2, Damage Modifier +0, Initiative 11, Movement 6 m
Traits: Undead
Traits: Bare Bones [Damage dice are a step up if blunt, one down if slashing, two if thrusting]
Skills: Athletics 68%, Brawn 45%, Endurance 44%, Evade 72%, Perception 57%, Unarmed 68%
Skills: Willpower 72%
Combat Style: Skeletal Warrior (Sword, Spear, Peltast Shield) 68% - Formation Fighting
Weapons: Shortsword M 1d6 6/8 (Bleed, Impale); Spear M 1d8+1 4/5 (Impale)
Weapons: Shield L 1d4 4/12 (Wards 3 locations, Ranged Parry)
1-3 Right Leg 0/5, 4-6 Left Leg 0/5, 7-9 Abdomen 0/6, 10-12 Chest 0/7, 13-15 Right Arm 0/4
16-18 Left Arm 0/4, 19-20 Head 0/5

Creature: Xenomorphic Alien
STR 23, CON 11, SIZ 16, DEX 24, INT 12, POW 12, CHA 13
Action Points 3, Damage Modifier +1d6, Initiative 18, Movement 8 m
Traits: Camouflaged, Frenzy
Traits: Acid Blood [A melee wound sprays a random location: 1d3 for 1d3 rounds, armour first]
Skills: Athletics 77%, Brawn 68%, Endurance 56%, Evade 80%, Perception 62%, Stealth 76%
Skills: Track 64%, Willpower 52%
Combat Style: Parasitic Alien Horror (Bite, Claw, Tail) 77%
Weapons: Bite H 1d4+1d6; Claw H 1d4+1+1d6; Tail H 1d6+1d6 (Sweep Attacks)
1-3 Tail 6/5, 4-5 Right Rear Leg 6/6, 6-7 Left Rear Leg 6/6, 8-10 Abdomen 6/7, 11-14 Chest 6/8
15-16 Right Arm 6/5, 17-18 Left Arm 6/5, 19-20 Head 6/7
"""


@cache
def _creatures() -> list[tuple[str, Sheet]]:
    return [(each.name, to_sheet(each, LABEL)) for each in stat_blocks.read(CREATURES) or ()]


def creatures() -> list[tuple[str, Sheet]]:
    """Copies, which the caller may change."""
    return [(name, sheet.model_copy(deep=True)) for name, sheet in _creatures()]
