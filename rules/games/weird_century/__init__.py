"""Weird Century, from weird-century-rpg.webnode.se. See NOTICE.md."""

from rules.games.weird_century.game import WeirdCentury

__all__ = ["WeirdCentury"]
