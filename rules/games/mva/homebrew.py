"""What a party can add to MVA. The rules list none of these themselves."""

from rules.core.homebrew import kind_of_rows
from rules.games.mva import outfitting

LISTS = {each.key: each for each in outfitting.LISTS}

SPECIAL = kind_of_rows(LISTS["specials"], "specials")
WEAPON = kind_of_rows(LISTS["weapons"], "weapons")
ARMOUR = kind_of_rows(LISTS["armour"], "armour")
KINDS = (SPECIAL, WEAPON, ARMOUR)
