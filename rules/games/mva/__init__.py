"""MVA, from mva.torden.org. See NOTICE.md."""

from rules.games.mva.game import Mva

__all__ = ["Mva"]
