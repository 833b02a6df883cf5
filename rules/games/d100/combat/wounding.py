"""Hit Points lost in an exchange, and the roll that a grave wound calls for."""

from rules.core.document import find
from rules.core.stats import Severity
from rules.core.words import figure
from rules.games.d100.body import Wound
from rules.games.d100.combat.state import Fight, Resistance
from rules.games.d100.derive_traits import undead_wound
from rules.games.d100.injuries import GRAVE, suffer
from rules.games.d100.stats import Place


def wound(fight: Fight, role: str, place: Place, lost: int, cause: str) -> None:
    """Of an NPC, players learn where it was hit and how badly, and no number."""
    play = fight.play(role)
    because = f", from {cause}" if cause else ""
    if not lost:
        fight.note(role, f"{place.name} is unhurt{because}.", f"{place.name} is unhurt.", True)
        return
    was_dead = play.stats.vitals.severity is Severity.DEAD
    after = suffer(play, place, lost, because)
    level = f"{after.wound.title()} Wound"
    text = f"{place.name} {figure(place.current)} to {figure(after.current)}{because}: {level}."
    fight.note(role, text, f"{place.name}: {level}.", headline=True)
    location = find(play.sheet.locations, place.id)
    if was_dead:
        return
    if after.wound in GRAVE and play.sheet.has_trait("undead"):
        fight.note(role, undead_wound(location, after.wound))
        return
    if after.wound is Wound.MAJOR:
        play.add_condition("prone", location=place.id)  # by which Luck can take it back
        fight.note(role, "Incapacitated and prone." if location.limb else "Falls unconscious.")
    if after.wound in GRAVE:
        resistance = Resistance(role=role, threat="wound", subject=place.id, amount=lost)
        fight.state.aftermath.waiting.append(resistance)
