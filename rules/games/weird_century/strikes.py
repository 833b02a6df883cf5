"""An attack on a target, whose damage goes onto the weapon's track."""

from rules.core import strikes
from rules.core.document import find
from rules.games.weird_century.derive import Play


class StrikeRules(strikes.StrikeRules):
    def kind_of_damage(self, play: Play, weapon: str) -> dict[str, str]:
        return {"track": find(play.sheet.weapons, weapon).track}
