"""Destiny, and experience."""

from rules.core.actions import AWARD, action, given
from rules.core.document import find
from rules.core.errors import RuleError
from rules.core.fields import Choice, Number
from rules.core.words import counted
from rules.games.weird_century.derive import Play
from rules.games.weird_century.tables import price_of

USES = {"": "Something else", "success": "An automatic success", "hint": "A hint from the GM"}


def _set_temporary(play: Play, points: int, reason: str = "") -> None:
    before = play.stats.destiny.current
    play.sheet.destiny_spent = play.sheet.destiny - points
    if points != before:
        play.say(f"Destiny {before} to {points}{reason}.")


def _set_permanent(play: Play, points: int, reason: str) -> None:
    play.say(f"Permanent Destiny {play.sheet.destiny} to {points}, {reason}.")
    play.sheet.destiny = points


def offer_damage(play: Play, weapon: str, perfect: bool = False) -> None:
    play.offer(
        "Roll damage", "roll_damage", {"row": play.stats.attack(weapon).id, "perfect": perfect}
    )


@action("Spend Destiny", Choice("use", "For", choices=USES), given("row"), key="spend_destiny")
def spend_destiny(play: Play, use: str, row: str) -> None:
    if not play.stats.destiny.current:
        raise RuleError("No temporary Destiny is left.")
    reason = f", for {USES[use][0].lower()}{USES[use][1:]}" if use else ""
    _set_temporary(play, play.stats.destiny.current - 1, reason)
    if row and use == "success":
        offer_damage(play, row)


@action("Regain Destiny", key="regain_destiny")
def regain_destiny(play: Play) -> None:
    if play.stats.destiny.current >= play.sheet.destiny:
        raise RuleError("Temporary Destiny never exceeds permanent Destiny.")
    _set_temporary(play, play.stats.destiny.current + 1)


@action("Start new game session", key="new_session")
def new_session(play: Play) -> None:
    _set_temporary(play, play.sheet.destiny, ", for a new game session")


@action("Destiny: cheat death", key="cheat_death")
def cheat_death(play: Play) -> None:
    if not play.sheet.destiny:
        raise RuleError("Cheating death takes 1 permanent Destiny, and there is none.")
    if not play.stats.vitals.is_down:
        play.say("Warning: this character is not dying.")
    temporary = play.stats.destiny.current
    left = max(0, play.stats.track("critical").maximum - 1)
    _set_permanent(play, play.sheet.destiny - 1, "to cheat death")
    _set_temporary(play, min(temporary, play.sheet.destiny))
    play.sheet.damage["critical"] = left
    play.add_condition("incapacitated")
    play.end_condition("dead")
    play.say(f"Alive but incapacitated, with Critical damage at {left}.")


@action("Award Destiny", AWARD, key="award_luck")
def award_luck(play: Play, amount: int) -> None:
    _set_permanent(play, play.sheet.destiny + amount, "awarded")


@action("Award experience", AWARD, key="award_experience")
def award_experience(play: Play, amount: int) -> None:
    play.say(f"Experience {play.sheet.experience} to {play.sheet.experience + amount}, awarded.")
    play.sheet.experience += amount


def spend_experience(play: Play, price: int) -> None:
    saved = play.sheet.experience
    if price > saved:
        raise RuleError(f"That costs {counted(price, 'experience point')}, and you have {saved}.")
    play.sheet.experience -= price
    play.say(f"Experience {saved} to {saved - price}.")


@action("Buy the next level", given("row"), key="raise_ability", among="abilities")
def raise_ability(play: Play, row: str) -> None:
    ability = find(play.sheet.abilities, row)
    ability.level += 1
    play.say(f"{ability.name} {ability.level - 1} to {ability.level}.")
    spend_experience(play, price_of(ability.level))
    play.sheet.experience_spent += price_of(ability.level)


@action(
    "Buy permanent Destiny",
    Number("price", "Price in experience", blank=0, help="Leave empty for the party's price."),
    key="buy_destiny",
)
def buy_destiny(play: Play, price: int) -> None:
    price = price or play.options.destiny_price
    if not price:
        raise RuleError("No price has been set for Destiny. Agree one with the GM.", "price")
    _set_permanent(play, play.sheet.destiny + 1, "bought")
    spend_experience(play, price)
