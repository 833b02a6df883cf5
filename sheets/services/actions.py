"""Running one of a game's actions on a character, and recording what it did."""

import secrets
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field

from rules.core.actions import AnyPlay, Kind
from rules.core.dice import Dice, OwnDice, TypedDice
from rules.core.errors import RuleError
from rules.core.patch import Change
from rules.core.stats import Severity
from rules.core.time import Moment
from sheets.models import Character, Entry, Prompt
from sheets.services import prompts, rivals
from sheets.services.commands import Changes

# After these, the moment for any offer has passed.
PASSING_TIME = ("rest", "new_session")


def server_dice() -> Dice:
    return Dice(secrets.SystemRandom())


@dataclass(frozen=True)
class Rolling:
    """How an action's dice are rolled, and who sees them."""

    typed: str = ""  # real dice, typed in all at once
    own: str | None = None  # real dice so far, of someone who is asked for each in turn
    secret: bool = False

    def dice(self) -> Dice:
        if self.typed.strip():
            return TypedDice(self.typed)
        return server_dice() if self.own is None else OwnDice(self.own, server_dice())


@dataclass(frozen=True)
class ActionCall:
    """One of a game's actions, with what was typed into its form."""

    action: str
    inputs: Mapping[str, str] = field(default_factory=dict)
    rolling: Rolling = Rolling()
    opened_for: int = 0  # the prompt that its form would have answered when it was opened
    from_notice: bool = False  # its button stood in one of the sheet's notices


def refuse_if_offered(character: Character, call: ActionCall) -> None:
    """Some actions, such as a reroll, run only as the answer to a prompt."""
    if character.rules.action(call.action).offered:
        raise RuleError("That is not on offer now.")


def _refuse_if_notice_is_gone(character: Character, call: ActionCall) -> None:
    """Two screens can show one notice, and a tap can wait offline while the GM makes the roll."""
    offers = (each for each in character.notice_offers if each.action == call.action)
    if not any(each.values.items() <= call.inputs.items() for each in offers):
        raise RuleError("The sheet no longer calls for that. It may have been done already.")


def _is_luck(character: Character, action: str, answering: Prompt | None) -> bool:
    offers = answering.choices if answering else character.notice_offers
    return any(each.group == "luck" and each.action == action for each in offers)


def perform(
    changes: Changes,
    character: Character,
    call: ActionCall,
    answering: Prompt | None = None,
    batch: Entry | None = None,
) -> AnyPlay:
    """Run an action. With `answering`, its inputs hold those of the offer that was taken."""
    action = character.rules.action(call.action)
    if not answering:
        refuse_if_offered(character, call)
        rivals.refuse_if_unsettled(character, action.key, call.inputs)
    if call.from_notice:
        _refuse_if_notice_is_gone(character, call)
    secret = action.kind is Kind.ROLL and call.rolling.secret
    by_owner = changes.actor and changes.actor.pk == character.owner_id
    unseen = secret and not (by_owner or character.is_npc)
    # A roll that its player must not learn of leaves their prompts as they are.
    waiting = [each for each in prompts.waiting_for(character) if each.gm_only or not unseen]
    inputs = call.inputs
    if not answering and (match := prompts.matching(waiting, action.key, inputs)):
        answering, offer = match
        inputs = {**inputs, **offer.values}
    elif call.opened_for:
        prompts.refuse_if_answered(character, call.opened_for)

    play = character.begin_play(call.rolling.dice())
    play.unseen = unseen
    play.in_encounter = action.kind is Kind.ROLL and character.is_fighting
    outcome = character.rules.perform(play, action.key, inputs)
    if rested := action.key in PASSING_TIME:
        prompts.say_unanswered(play, waiting)

    audience = Entry.Audience.SHEET if action.kind is Kind.EDIT else Entry.Audience.TABLE
    entry = Entry(kind=Entry.Kind.ACTION, data={"action": action.key}, batch=batch)
    entry.audience = Entry.Audience.SECRET if secret else audience
    is_luck = _is_luck(character, action.key, answering)
    recorded = keep(changes, character, play, entry, is_luck=is_luck)
    if answering:
        prompts.end(changes, [answering], Prompt.Status.ANSWERED, recorded)
    others = [prompt for prompt in waiting if prompt != answering]
    # Luck rewrites what an earlier roll did, so a reroll could no longer take that back.
    lapsed = prompts.overtaken(character, others, bool(outcome.rolls) or is_luck, rested)
    offered = [asdict(offer) for offer in outcome.offers]
    repeated = [each for each in others if not each.owed and each.offers == offered]
    prompts.end(changes, {*lapsed, *repeated}, Prompt.Status.OVERTAKEN, recorded)
    rivals.overtake_settled(changes, character, action.key, inputs, recorded)
    return play


def reach(changes: Changes, character: Character, moment: Moment, step: Entry) -> None:
    """Let a moment of the encounter come for a character, as a part of one of its steps."""
    play = character.begin_play(server_dice())
    character.rules.reach(play, moment)
    if play.sheet.model_dump(mode="json") == character.sheet and not play.outcome.text:
        return  # as it is for most characters at most moments, which spares deriving the stats
    character.rules.check(play)
    before = _standing(character.sheet, character.stats["vitals"]["condition"])
    after = _standing(play.sheet.model_dump(mode="json"), play.stats.vitals.condition)
    entry = Entry(kind=Entry.Kind.ACTION, audience=Entry.Audience.TABLE, batch=step)
    entry.in_log = before != after  # the log has one line a round, unless something comes of it
    keep(changes, character, play, entry, report=False)


def _standing(sheet: Mapping[str, list[dict[str, str]]], condition: str) -> list[str]:
    return [condition, *(row["id"] for key in ("conditions", "modifiers") for row in sheet[key])]


def keep(
    changes: Changes,
    character: Character,
    play: AnyPlay,
    entry: Entry,
    report: bool = True,
    is_luck: bool = False,
) -> Entry | None:
    """Store a checked play's sheet, with `entry` to tell of it. None if nothing happened."""
    sheet = play.sheet.model_dump(mode="json")
    changed = sheet != character.sheet
    entry.character = character
    entry.text = play.outcome.text
    entry.rolls = [asdict(roll) for roll in play.outcome.rolls]
    if not (changed or entry.text or entry.rolls or play.outcome.offers):
        return None
    if changed and not character.is_npc:
        _note_for_recap(entry, character, play, may_ease=is_luck or bool(entry.contest_id))
    dies = character.stats["vitals"]["severity"] < Severity.DEAD == play.stats.vitals.severity
    secret = entry.audience == Entry.Audience.SECRET
    # A secret roll gets no new revision, which would tell other viewers that something was rolled.
    if changed or not secret:
        entry.patch = changes.update(character, sheet=sheet, stats=play.stats)
    if changed and secret and play.unseen:
        _tell_player(changes, entry, report)
    if _counts_turns(character, entry.patch) and not entry.rolls:
        entry.in_log = False
    changes.record(entry, report)
    if dies:
        prompts.end_with_death(changes, character, entry)
    prompts.open_offers(changes, character, entry, play)
    return entry


def _note_for_recap(entry: Entry, character: Character, play: AnyPlay, may_ease: bool) -> None:
    """Healing leaves a wound in the story. Luck, an overruling or a cheated death rewrites it."""
    before = character.stats["vitals"]["severity"]
    vitals = play.stats.vitals
    grave = vitals.condition if vitals.severity >= Severity.BADLY_HURT else ""
    is_rewritable = before == Severity.DEAD or (may_ease and before >= Severity.BADLY_HURT)
    if grave and vitals.severity > before:
        entry.data["worsened"] = grave
    elif is_rewritable and vitals.severity < before:
        entry.data["eased"] = grave


def _tell_player(changes: Changes, entry: Entry, report: bool) -> None:
    """Keep only the dice secret: a player's Luck is never spent without a line that they see."""
    if entry.rolls:
        dice = Entry(character=entry.character, audience=entry.audience, rolls=entry.rolls)
        changes.record(dice, report)
    entry.audience = Entry.Audience.SHEET
    entry.rolls = []


def _counts_turns(character: Character, patch: list[Change]) -> bool:
    counters = {f"sheet.{path}" for path in character.rules.turn_tallies}
    return bool(patch) and all(".".join(change["path"]) in counters for change in patch)
