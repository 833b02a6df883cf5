"""The three damage tracks: blows, overflow and healing."""

from dataclasses import replace

from rules.core import limits
from rules.core.actions import BLOW, action
from rules.core.errors import RuleError
from rules.core.fields import Choice
from rules.core.stats import Severity
from rules.core.time import SPAN, duration, minutes_in
from rules.games.weird_century import focus
from rules.games.weird_century.derive import PERIODS, Play
from rules.games.weird_century.tables import TRACKS

TRACK = Choice(
    "track",
    "Damage type",
    default="extensive",
    choices=TRACKS,
    help="Light: unarmed or stunning. Extensive: weapons. Critical: supernatural.",
)
MAX_TRAUMA_ROLLS = 12


def overflow(taken: int, maximum: int, amount: int) -> tuple[int, int]:
    """How often a track is passed, and what is left on it. The passing point resets it to 0."""
    return divmod(min(taken, maximum) + amount, maximum + 1) if amount else (0, taken)


def _strike(play: Play, track: str, amount: int, cause: str = "") -> None:
    damage = play.sheet.damage
    light = play.stats.track("light")
    extensive = play.stats.track("extensive")
    critical = play.stats.track("critical")
    blow = dict.fromkeys(TRACKS, 0) | {track: amount}
    knockouts, damage["light"] = overflow(light.taken, light.maximum, blow["light"])
    blow["extensive"] += knockouts
    spilled, damage["extensive"] = overflow(extensive.taken, extensive.maximum, blow["extensive"])
    damage["critical"] = critical.taken + blow["critical"] + spilled
    changes = [
        f"{each.name} {each.taken} to {damage[each.key]}"
        for each in play.stats.tracks
        if each.key == track or damage[each.key] != each.taken
    ]
    play.say(f"{', '.join(changes)}{cause}.")
    for passed, times in ((light, knockouts), (extensive, spilled)):
        if times:
            play.say(f"{passed.name} overflowed, and started again.")
    if blow["extensive"] and play.add_condition("bleeding"):
        play.say("Bleeding.")
    if damage["critical"] and damage["critical"] >= critical.maximum:
        play.say("Critical damage has reached its maximum: death.")
        if play.sheet.destiny:
            play.offer("Destiny: cheat death", "cheat_death")
        return
    counts = [3] * knockouts + list(range(critical.taken + 1, damage["critical"] + 1))
    for count in counts[:MAX_TRAUMA_ROLLS]:
        play.offer(
            f"Trauma roll, {count}d6", "roll_trauma", {"count": min(count, limits.DICE)}, owed=True
        )
    if counts:
        play.say("If a Trauma roll fails, they pass out.")


@action("Take a hit", BLOW, TRACK, key="hit")
def hit(play: Play, amount: int, track: str) -> None:
    _strike(play, track, amount, f", from {amount} {TRACKS[track]} damage")


blast = replace(hit, key="blast", label="Damage")


@action("Damage by 1", TRACK, key="damage")
def damage(play: Play, track: str) -> None:
    _strike(play, track, 1)


def _mend(play: Play, track: str, points: int) -> None:
    before = play.sheet.damage.get(track, 0)
    play.sheet.damage[track] = after = max(0, before - points)
    if after != before:
        play.say(f"{TRACKS[track]} {before} to {after}.")
    if not after:
        play.sheet.rested.pop(track, None)


@action("Heal by 1", TRACK, key="heal")
def heal(play: Play, track: str) -> None:
    if track not in play.sheet.damage:
        raise RuleError(f"There is no {TRACKS[track]} damage to heal.")
    _mend(play, track, 1)


@action("Rest", *SPAN, key="rest")
def rest(play: Play, length: int, unit: str) -> None:
    minutes = minutes_in(length, unit)
    rested = play.sheet.rested
    if play.stats.vitals.severity is Severity.DEAD:
        play.say("The dead do not heal.")
        return
    play.say(f"Rested for {duration(minutes)}.")
    if play.sheet.has_condition("bleeding"):
        play.say("Warning: still bleeding. The GM decides.")

    def regained(key: str, score: str) -> int:
        progress = rested.get(key, 0) + minutes * play.stats.number(score)
        points, rested[key] = divmod(progress, 4 * PERIODS[key])
        return points

    _mend(play, "light", regained("light", "CON"))
    _mend(play, "extensive", regained("extensive", "CON"))
    focus.set_spent(play, play.sheet.focus_spent - regained("focus", "WIL"))


def repair_after_undo(play: Play) -> None:
    """Spill whatever stands above a track's maximum into the next track."""
    damage = play.sheet.damage
    spilled = 0
    for track in map(play.stats.track, ("light", "extensive")):
        spilled, damage[track.key] = divmod(track.taken + spilled, track.maximum + 1)
    damage["critical"] = damage.get("critical", 0) + spilled
