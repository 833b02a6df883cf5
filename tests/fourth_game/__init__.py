"""A whole game, made through the public contract alone. Its templates are beside this file."""

from rules.core import document
from rules.core.actions import action
from rules.core.creation import Step, Way
from rules.core.errors import RuleError
from rules.core.fields import NAME, Number
from rules.core.game import Game
from rules.core.stats import Ledger, Severity, Stats, Vitals

WAX = Number("wax", "Wax", default=3)


class Sheet(document.Sheet):
    wax: document.Score
    burnt: document.Tally = 0


@action("Burn")
def burn(play):
    if not play.stats.number("hours"):
        raise RuleError("The candle is out.")
    play.sheet.burnt += 1
    play.say("An hour burns away.")


class Candle(Game):
    key, name, blurb, credit = "candle", "Candle", "Burn bright.", "Candle was made for these tests"

    sheet_type, options_type = Sheet, document.Options
    guided = paper = Way(
        lambda draft: [Step("wax", "Your candle", fields=(NAME, WAX))],
        lambda draft: Sheet(wax=draft[WAX]),
    )
    own_fields, own_actions, tallies = (WAX,), (burn,), ("burnt",)

    def derive(self, sheet, options):
        ledger = Ledger(sheet)
        why = f"Wax {sheet.wax} × 2 − {sheet.burnt} burnt"
        hours = ledger.number("hours", "Hours left", 2 * sheet.wax - sheet.burnt, why)
        vitals = Vitals(Severity.UNHURT, "Lit") if hours else Vitals(Severity.DOWN, "Out")
        return Stats(stat=ledger.stat, vitals=vitals, headline=ledger.pick("hours"))

    def report(self, stats):
        return {"hours": stats.number("hours")}

    def improvise(self, draft, dice):
        draft[NAME], draft[WAX] = "Taper", dice.die(6)
