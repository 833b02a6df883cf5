"""d100: the mechanics of Mythras Imperative, used under the ORC License. See NOTICE.md."""

from rules.games.d100.game import D100

__all__ = ["D100"]
