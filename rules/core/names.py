"""Names for characters made at random."""

from rules.core.dice import Dice

GIVEN = (
    "Ada Anselm Bastian Brenna Cassia Corin Dara Edric Elka Farid Greta Hale Idris Ilse Jorun "
    "Kesia Lazlo Linnea Maren Matteo Nadir Nessa Odile Orin Petra Quill Rafe Runa Sabine Soren "
    "Tamsin Teodor Ulla Vesna Wren Yusuf Zora"
).split()
FAMILY = (
    "Ashgrove Blackwood Calloway Dunmore Eastmere Fenwick Garrow Hartley Ironside Kestrel "
    "Larkin Marsh Northcott Oakes Pike Ravenal Stroud Thorne Underhill Vane Winter Yarrow"
).split()


def random_name(dice: Dice) -> str:
    return f"{dice.pick(GIVEN)} {dice.pick(FAMILY)}"
