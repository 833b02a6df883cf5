"""An attack on a target. The GM says whether it hits, and the damage goes through armour."""

from rules.core import strikes
from rules.core.contests import Inputs
from rules.core.document import find
from rules.core.outcome import Offer
from rules.games.mva.derive import Play


class StrikeRules(strikes.StrikeRules):
    def kind_of_damage(self, play: Play, weapon: str) -> dict[str, str]:
        return {"harm": "lethal" if find(play.sheet.weapons, weapon).lethal else "non_lethal"}

    def ways_to_take(self, play: Play, blow: Inputs) -> list[Offer]:
        """The target says which piece of armour was hit, and how much an END check soaked."""
        worn = [piece for piece in play.sheet.armour if piece.worn]
        ways = [Offer(f"On {piece.name}", strikes.TAKE, {"armour": piece.id}) for piece in worn]
        soak = Offer("Soak some of it", strikes.TAKE, asks=True)
        if not worn:
            return [Offer("Take the hit", strikes.TAKE), soak] * (blow["harm"] != "lethal")
        if len(worn) > 1:
            ways.append(Offer("On all that is worn", strikes.TAKE, {"armour": "all"}))
        ways.append(Offer("Where there is no armour", strikes.TAKE, {"armour": "none"}))
        can_soak = blow["harm"] != "lethal" or any(piece.convert for piece in worn)
        return [*ways, soak] if can_soak else ways
