"""Exploding d6s, rolled low against a value."""

from rules.core import limits
from rules.core.dice import Dice, Expression
from rules.core.errors import RuleError
from rules.core.outcome import Roll, Success

VERDICTS = {
    Success.CRITICAL: "Perfect",
    Success.SUCCESS: "Success",
    Success.FAILURE: "Failure",
    Success.FUMBLE: "Fumble",
}
REPLACED = "6 is replaced by two more dice"
TYPED = "every d6, 6s included, then two more for each 6"


def explode(dice: Dice, count: int) -> tuple[list[int], int]:
    """The faces and the total. A 6 is taken away, and two dice are rolled in its place."""
    if count > limits.DICE:
        raise RuleError(f"At most {limits.DICE} dice can be rolled at once.")
    faces: list[int] = []
    while len(faces) < min(count, limits.EXPLODED_DICE):
        faces.append(dice.die(6))
        count += 2 if faces[-1] == 6 else 0
    return faces, sum(face for face in faces if face != 6)


def success_of(faces: list[int], total: int, value: int) -> Success:
    if total > value:
        return Success.FUMBLE if faces.count(6) >= 2 else Success.FAILURE
    if len(faces) == 1:
        return Success.CRITICAL if faces[0] <= 3 else Success.SUCCESS
    perfect = 6 not in faces and faces.count(1) >= len(faces) - 1
    return Success.CRITICAL if perfect else Success.SUCCESS


def against(dice: Dice, label: str, count: int, value: int, why: str) -> Roll:
    faces, total = explode(dice, count)
    success = success_of(faces, total, value)
    why = f"{count}d6: {why}" + (f". Each {REPLACED}" if 6 in faces else "")
    return Roll(label, faces, total, why, value, VERDICTS[success], success)


def damage(dice: Dice, expression: Expression) -> tuple[list[int], int]:
    """Only d6s explode."""
    faces: list[int] = []
    total = 0
    for term in expression.terms:
        if term.sides == 6 and term.sign > 0:
            fallen, amount = explode(dice, term.count)
        else:
            fallen, amount = Expression((term,)).roll(dice)
        faces += fallen
        total += amount
    return faces, max(0, total)
