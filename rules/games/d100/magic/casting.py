"""Casting a spell on another character, who may resist it."""

from collections.abc import Mapping
from typing import Any

from rules.core.actions import AnyPlay
from rules.core.contests import (
    FIRST,
    GM,
    SECOND,
    ContestRules,
    Inputs,
    Line,
    MoveForm,
    Question,
    Report,
    Sides,
)
from rules.core.document import Document, find
from rules.core.errors import RuleError
from rules.core.fields import read_all
from rules.core.lists import stat_key
from rules.core.outcome import Offer
from rules.core.reporting import about, attack_title, joined, naming, plain
from rules.core.stats import Severity
from rules.core.strikes import hand_over
from rules.games.d100 import luck
from rules.games.d100.combat.readiness import NO_ACTION_POINT, spend_actions
from rules.games.d100.combat.skill_rolls import (
    D100,
    REROLL,
    SkillRoll,
    has_luck,
    judge,
    line_of,
    luck_offers,
    mark_fumble,
    roll_skill,
    seen_roll,
    use_luck,
)
from rules.games.d100.grading import difficulty_fields, rate, warn
from rules.games.d100.luck import SWAP
from rules.games.d100.magic import effects
from rules.games.d100.magic.effects import Working
from rules.games.d100.magic.spells import SPELLS, Listed
from rules.games.d100.pools import MAGIC, repay

RESIST = "resist"
GIVE_IN = "give_in"
CHOOSE = "choose"


class Casting(Document):
    name: str
    key: str
    roll: SkillRoll
    in_encounter: bool
    remarks: list[str] = []
    paid: int = 0
    working: Working | None = None  # once the roll has succeeded
    resistance: SkillRoll | None = None
    unresisted: bool = False
    result: str | None = None  # what the spell did, once it has landed
    changes: str = ""  # what the target's Luck would have to take back

    @property
    def spell(self) -> Listed:
        return SPELLS[self.key]

    @property
    def recipient(self) -> str:
        return FIRST if self.spell.on == "caster" else SECOND

    @property
    def fails_in_a_fight(self) -> bool:
        return self.key == "sleep" and self.in_encounter

    @property
    def is_cast(self) -> bool:
        """Whether the roll succeeded, after any reduction for a resisting skill above 100%."""
        return judge(self.roll, self.resistance).succeeded

    @property
    def is_resisted(self) -> bool:
        if not self.resistance:
            return False
        return judge(self.resistance, self.roll).holds_against(judge(self.roll, self.resistance))

    @property
    def awaits_resistance(self) -> bool:
        answered = self.resistance or self.unresisted
        return self.is_cast and bool(self.spell.resist) and not answered

    @property
    def is_landing(self) -> bool:
        through = self.is_cast and not self.awaits_resistance and not self.is_resisted
        return through and self.result is None


def _listed(play: AnyPlay, inputs: Inputs) -> Listed | None:
    keys = (spell.key for spell in play.sheet.spells if spell.id == inputs.get("row"))
    return SPELLS.get(next(keys, ""))


def _same_game(sides: Sides) -> bool:
    return sides[FIRST].game.key == sides[SECOND].game.key


def _calls_for_resistance(state: Casting, sides: Sides) -> bool:
    """Another game has no such skill to resist with, and a spell that must fail needs no roll."""
    skill = state.spell.resist
    if not skill or not _same_game(sides) or state.fails_in_a_fight:
        return False
    play = sides[SECOND].play
    vitals = play.stats.vitals
    if vitals.severity is Severity.DEAD or (vitals.is_down and skill != "endurance"):
        return False
    return not rate(play, stat_key("standard", skill), grade="standard").hopeless


def _subjects(state: Casting, sides: Sides) -> dict[str, str]:
    if not _same_game(sides):
        return {}
    return effects.subjects(sides[state.recipient].play, state.key) or {}


def _pay(state: Casting, play: AnyPlay) -> None:
    """The cost goes by the casting roll on its own, and is worked out again after Luck."""
    judged = judge(state.roll, None)
    if state.paid:
        repay(play, MAGIC, state.paid, "returned")
    state.paid = effects.pay_for(play, judged.success)
    mark_fumble(play, judged)
    if judged.succeeded and not state.working:
        state.working = effects.work(play, state.key)


def _land(state: Casting, sides: Sides, subject: str = "") -> None:
    side = sides[state.recipient]
    play = side.play
    working = state.working
    if not working:
        return
    said = len(play.outcome.sentences)
    if state.fails_in_a_fight:
        play.say("Sleep fails in a fight.")
    elif side.game.key == sides[FIRST].game.key:
        with luck.Recording(play) as recording:
            effects.land(play, working, subject)
        state.changes = recording.changes
    elif working.spell.effect:
        effects.linger(play, working)
    else:
        hand_over(side, working.d3)
        play.say("The GM applies it.")
    state.result = " ".join(play.outcome.sentences[said:])


def _advance(state: Casting, sides: Sides) -> None:
    """Do whatever needs no decision."""
    if state.resistance:
        mark_fumble(sides[SECOND].play, judge(state.resistance, state.roll))
    if state.is_landing and len(choices := _subjects(state, sides)) <= 1:
        _land(state, sides, next(iter(choices), ""))


def _luck_question(state: Casting, sides: Sides) -> list[Question]:
    """Whoever is losing may use Luck, once."""
    if state.awaits_resistance:
        return []
    if not state.is_cast or state.is_resisted:
        role = FIRST
        judged = judge(state.roll, state.resistance)
        against = seen_roll(sides[SECOND], state.resistance, state.roll)
    elif state.resistance:
        role = SECOND
        judged = judge(state.resistance, state.roll)
        against = seen_roll(sides[FIRST], state.roll, state.resistance)
    else:
        return []
    offers = luck_offers(judged, against)
    if not offers or judged.roll.before_luck or not has_luck(sides[role].play):
        return []
    return [Question(f"luck:{role}", role, "Use Luck?", offers, optional=True)]


class CastingRules(ContestRules[Casting]):
    key = "casting"
    action = "cast"
    state_type = Casting

    def takes_target(self, play: AnyPlay, inputs: Inputs) -> bool:
        known = _listed(play, inputs)
        return known is not None and known.takes_target

    def is_friendly(self, play: AnyPlay, inputs: Inputs) -> bool:
        known = _listed(play, inputs)
        return known is not None and known.on == "friend"

    def outlook(self, play: AnyPlay, values: Mapping[str, Any]) -> str:
        difficulty = {key: value for key, value in values.items() if key != "row"}
        return rate(play, effects.magic_skill(play), **difficulty).outlook

    def start(self, sides: Sides, inputs: Mapping[str, Inputs]) -> Casting:
        play = sides[FIRST].play
        values = read_all(sides[FIRST].game.action("cast").fields(play.recompute), inputs[FIRST])
        spell = find(play.sheet.spells, values.pop("row"))
        if not self.takes_target(play, inputs[FIRST]):
            raise RuleError(f"{spell.name} is not cast on a character.", "target")
        skill = effects.magic_skill(play)
        state = Casting(
            name=spell.name,
            key=spell.key,
            remarks=warn(play, offensive=True),
            roll=roll_skill(play, skill, rate(play, skill, **values), spell.name),
            in_encounter=inputs.get(GM, {}).get("encounter") == "on",
        )
        if state.in_encounter and not spend_actions(play):
            state.remarks.append(NO_ACTION_POINT)
        state.unresisted = not _calls_for_resistance(state, sides)
        _pay(state, play)
        _advance(state, sides)
        return state

    def questions(self, state: Casting, sides: Sides) -> list[Question]:
        if state.awaits_resistance:
            caster = sides[FIRST]
            text = f"{caster.public_name} casts {'a spell' if caster.hidden else state.name}."
            offers = [
                Offer(f"Resist with {state.spell.resist.title()}", RESIST),
                Offer("Do not resist", GIVE_IN),
            ]
            return [Question(RESIST, SECOND, text, offers)]
        if state.is_landing:
            # A list of an NPC's weapons, wounds or spells is not for a player to see.
            role = SECOND if sides[SECOND].is_npc else FIRST
            choices = _subjects(state, sides) or {"": "Nothing is left to choose"}
            offers = [Offer(name, CHOOSE, {"subject": key}) for key, name in choices.items()]
            return [Question(CHOOSE, role, f"What is {state.name} cast on?", offers)]
        return _luck_question(state, sides)

    def answer(self, state: Casting, sides: Sides, role: str, move: str, inputs: Inputs) -> None:
        play = sides[role].play
        if move == RESIST and _calls_for_resistance(state, sides):
            stat = stat_key("standard", state.spell.resist)
            difficulty = read_all(difficulty_fields(play.stats), inputs)
            state.resistance = roll_skill(play, stat, rate(play, stat, **difficulty))
        elif move in (RESIST, GIVE_IN):  # the target may have fallen while the question waited
            state.unresisted = True
        elif move == CHOOSE:
            _land(state, sides, inputs.get("subject", ""))
        elif role == FIRST:
            use_luck(play, state.roll, move)
            _pay(state, play)
        elif state.resistance:
            use_luck(play, state.resistance, move)
            if state.is_resisted:
                luck.take_back(sides[state.recipient].play, state.changes)
                state.result = None
        _advance(state, sides)

    def form(self, state: Casting, sides: Sides, role: str, move: str) -> MoveForm:
        if move == RESIST:
            return MoveForm(difficulty_fields(sides[role].play.stats), D100)
        if move == REROLL:
            return MoveForm(
                dice_hint=f"{D100}, then {effects.SPELL_DICE}" if role == FIRST else D100
            )
        return MoveForm(dice_hint=effects.SPELL_DICE if move == SWAP and role == FIRST else "")

    def report(self, state: Casting, sides: Sides) -> Report:
        caster = sides[FIRST]
        target = sides[SECOND]
        title = attack_title(sides, state.name)
        lines = [line_of(caster, judge(state.roll, state.resistance), target)]
        lines += [about(caster, remark, "") for remark in state.remarks]
        if state.resistance:
            resistance = judge(state.resistance, state.roll)
            lines.append(line_of(target, resistance, caster))
            if resistance.succeeded and not state.is_resisted:
                lines.append(plain("Both succeed, and the casting is the better roll."))
        result = self._result(state, sides)
        return Report(title, [*lines, result], joined(title, result, between=": "))

    def _result(self, state: Casting, sides: Sides) -> Line:
        if not state.is_cast:
            return plain("The spell fails.")
        if state.is_resisted:
            return naming(sides, "{second} resists.")
        if state.result is None:
            return plain("The spell is cast.")
        # What it did would give away an NPC's Hit Points or SIZ.
        discreet = "The spell gets through."
        if state.working and state.key == "disruption":
            discreet += f" {state.working.d3} damage, location {state.working.d20}."
        side = sides[state.recipient]
        return about(side, f"{side.name}: {state.result}", discreet)
