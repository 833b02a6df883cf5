"""Running a party's encounter. The party's row is locked.

Someone who leaves the party, or is archived, stays in the stored order and is passed over. So
leaving needs no lock on the party, and undoing it gives them their place back.

Each step is an entry that holds the whole encounter before and after. So steps are taken back
latest first, each with the changes to characters that were its parts.
"""

import json
from collections.abc import Iterable, Mapping
from hashlib import blake2b

from rules.core.document import load
from rules.core.encounter import Encounter, Turns
from rules.core.errors import RuleError
from rules.core.patch import Change, Json
from rules.core.stats import Severity
from rules.core.time import Moment
from rules.core.words import counted, listed
from sheets.access import Grant, Seat
from sheets.live import announce
from sheets.models import Character, Contest, Entry, Party, Prompt
from sheets.services import actions, contests, prompts
from sheets.services.actions import ActionCall
from sheets.services.commands import Changes


def version_of(party: Party) -> str:
    """Names the encounter as it stands, so that Back can say which step it was meant for."""
    return blake2b(json.dumps(party.encounter, sort_keys=True).encode(), digest_size=5).hexdigest()


def store(changes: Changes, party: Party, after: Json) -> list[Change]:
    """Store the party's encounter, and return the change, for an entry to hold."""
    before = party.encounter
    party.encounter = after
    party.save(update_fields=["encounter"])
    seen = {str(pk) for pk in Seat(party).characters.values_list("pk", flat=True)}
    players_too = _as_seen(before, seen) != _as_seen(after, seen)
    changes.announce.party(party.pk, announce.ENCOUNTER, players_too)
    changes.beyond_sheet = True
    return [Change(path=["encounter"], before=before, after=after)]


def _as_seen(stored: Json, seen: set[str]) -> object:
    """All that the players are shown. They are not even told of a step that leaves it the same."""
    encounter = load(Encounter, stored)
    order = [each for each in encounter.order if each.id in seen and not encounter.over]
    return (order, encounter.round, encounter.turn_among(seen)) if order else None


def _turns(characters: Iterable[Character]) -> Turns:
    return {str(character.pk): character.stats["vitals"]["turns"] for character in characters}


def _acting(encounter: Encounter, combatants: list[Character]) -> list[Character]:
    return [each for each in combatants if str(each.pk) == encounter.turn]


class Step:
    """One step as it is being taken. Its entry comes first, since its parts point to that."""

    def __init__(self, changes: Changes, party: Party, name: str, report: bool = True) -> None:
        self.changes = changes
        self.party = party
        self.encounter = party.current_encounter
        entry = Entry(kind=Entry.Kind.TURN, data={"step": name}, party=party, in_log=False)
        entry.audience = Entry.Audience.GM
        self.entry = changes.record(entry, report)

    def reach(self, characters: Iterable[Character], moment: Moment) -> None:
        for character in characters:
            actions.reach(self.changes, character, moment, self.entry)

    def finish(self, text: str) -> None:
        self.entry.text = text
        self.entry.patch = store(self.changes, self.party, self.encounter.model_dump())
        self.changes.record(self.entry, report=False)


def enter(changes: Changes, seat: Seat, joining: list[Character], typed: Mapping[str, int]) -> None:
    """Put characters in the order. Initiative that is not typed in is found by the game's rule."""
    if not joining:
        raise RuleError("Choose at least one character.", "who")
    step = Step(changes, seat.party, "enter")
    join(step, seat, joining, typed)
    step.finish(f"Initiative for {listed(joining)}.")


def join(step: Step, seat: Seat, joining: list[Character], typed: Mapping[str, int]) -> None:
    if not seat.combatants.exists():
        step.encounter = Encounter()
        seat.party.contests.put_away()
    present = step.encounter.ids
    step.reach([each for each in joining if str(each.pk) not in present], Moment.JOINED)
    for character in joining:
        who = str(character.pk)
        initiative = _roll_initiative(step.changes, character, typed.get(who), step.entry)
        if initiative or who not in present:  # a typed total outlasts a game with no rule for it
            step.encounter.place(who, initiative)


def _roll_initiative(
    changes: Changes, character: Character, typed: int | None, step: Entry
) -> tuple[int, ...] | None:
    play = character.begin_play(actions.server_dice())
    initiative = character.rules.initiative(play)
    if typed is not None:
        initiative = (typed, *(initiative or ())[1:])  # the tie-breakers still apply
        play.outcome.rolls.clear()
        play.outcome.offers.clear()
        play.say(f"Initiative {typed}, typed in.")
    character.rules.check(play)
    earlier = prompts.overtaken_by_a_roll(prompts.waiting_for(character))
    entry = Entry(kind=Entry.Kind.ACTION, audience=Entry.Audience.TABLE, batch=step)
    if actions.keep(changes, character, play, entry, report=False):
        prompts.end(changes, earlier, Prompt.Status.OVERTAKEN, entry)
    return initiative


def change_initiative(
    changes: Changes, grant: Grant, initiative: tuple[int, ...], cause: Entry
) -> None:
    """Move a character whose Initiative has changed. `cause` keeps the old one, for its undo."""
    if not grant.seat:
        raise RuleError("They are no longer in the encounter.")
    who = str(grant.character.pk)
    step = Step(changes, grant.seat.party, "initiative", report=False)
    cause.data["initiative"] = step.encounter.order[step.encounter.position(who)].initiative
    cause.batch = step.entry
    changes.record(cause, report=False)
    step.encounter.place(who, initiative)
    step.finish(f"New Initiative for {grant.character}.")


def take_step(
    changes: Changes, seat: Seat, name: str, who: list[Character], meant_for: str
) -> None:
    """`meant_for` names the turn that the GM saw. With none, the present one is meant."""
    step = Step(changes, seat.party, name)
    encounter = step.encounter
    if meant_for and meant_for != encounter.turn_name:
        raise RuleError("The turn had already moved on, so nothing was changed.")
    combatants = changes.lock(seat.combatants)
    if not combatants:
        raise RuleError("Add someone to the encounter first.")
    if name in ("earlier", "later", "leave") and not who:
        raise RuleError("They are no longer in the encounter.")
    match name:
        case "next" | "act" | "round":
            _end_turn(step, combatants, spend=name == "act")
            if name == "round" or not (encounter.round and encounter.advance(_turns(combatants))):
                _start_round(step, combatants)
            else:
                [acting] = _acting(encounter, combatants)
                step.reach([acting], Moment.TURN_STARTED)
                step.finish(f"{acting}’s turn.")
        case "earlier" | "later":
            present = _turns(combatants)
            encounter.order = [each for each in encounter.order if each.id in present]
            for character in who:
                encounter.move(str(character.pk), -1 if name == "earlier" else 1)
            step.finish(f"Moved {listed(who)} {name}.")
        case "leave":
            staying = _turns(each for each in combatants if each not in who)
            turn = encounter.turn
            for character in who:
                encounter.remove(str(character.pk), staying)
            if encounter.turn != turn:
                step.reach(_acting(encounter, combatants), Moment.TURN_STARTED)
            step.reach([each for each in combatants if each in who], Moment.LEFT)
            step.finish(f"{listed(who)} left the encounter.")
        case "end":
            encounter.over = True
            step.reach(combatants, Moment.LEFT)
            _overtake_offers(step, combatants, before=step.entry.pk)
            # The last to be dropped keeps its card, so that is the one that moved last.
            unfinished = seat.party.contests.filter(status=Contest.Status.OPEN).order_by("updated")
            step.entry.data["dropped"] = [contest.pk for contest in unfinished]
            for contest in unfinished:
                contests.drop(changes, contest, step.entry)
            also = f", and called off {counted(len(unfinished), 'unfinished exchange')}"
            step.finish(f"Ended the encounter{also if unfinished else ''}.")
        case _:
            raise RuleError("An encounter has no such step.")


def _end_turn(step: Step, combatants: list[Character], spend: bool) -> None:
    """With `spend`, whoever's turn it is first pays for having acted."""
    for character in _acting(step.encounter, combatants):
        if (
            spend
            and "spend_action" in character.rules.actions
            and character.stats["vitals"]["turns"]
        ):
            actions.perform(step.changes, character, ActionCall("spend_action"), batch=step.entry)
            step.changes.reported.pop()  # the step's own line says it
        step.reach([character], Moment.TURN_ENDED)


def _start_round(step: Step, combatants: list[Character]) -> None:
    encounter = step.encounter
    if encounter.round:
        # Otherwise what keeps someone from acting for so many turns would never end. For those
        # who are down, the rules count the end of the round as a turn.
        standing = (each for each in combatants if each.stats["vitals"]["severity"] < Severity.DOWN)
        idle = [each for each in standing if not encounter.last_pass.get(str(each.pk))]
        step.reach(idle, Moment.TURN_STARTED)
        step.reach(idle, Moment.TURN_ENDED)
        step.reach(combatants, Moment.ROUND_ENDED)
    # The last to act may still be choosing, so an offer outlasts the start of one round.
    rounds = step.party.entries.filter(kind=Entry.Kind.TURN, data__step="round", undone=False)
    previous = rounds.exclude(pk=step.entry.pk).first() if encounter.round else None
    _overtake_offers(step, combatants, before=(previous or step.entry).pk)
    step.reach(combatants, Moment.ROUND_STARTED)
    encounter.start_round(_turns(combatants))
    step.reach(_acting(encounter, combatants), Moment.TURN_STARTED)
    step.entry.data["step"] = "round"
    step.entry.in_log = True
    if not all(character.hidden for character in combatants):
        step.entry.audience = Entry.Audience.TABLE
    step.finish(f"Round {encounter.round}.")


def _overtake_offers(step: Step, combatants: list[Character], before: int) -> None:
    offers = Prompt.objects.waiting().filter(character__in=combatants, owed=False, cause__lt=before)
    lapsed = offers.select_related("character")
    prompts.end(step.changes, lapsed, Prompt.Status.OVERTAKEN, step.entry)
