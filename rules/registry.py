"""The games that Tableside plays, one line each."""

from rules.core.game import AnyGame
from rules.games.d100 import D100
from rules.games.mva import Mva
from rules.games.weird_century import WeirdCentury

GAMES: dict[str, AnyGame] = {
    D100.key: D100(),
    WeirdCentury.key: WeirdCentury(),
    Mva.key: Mva(),
}
