"""Running a contest between two characters. The party's row is locked.

A contest has one entry in the party's log, and one in each side's history. What its steps do to the
two sheets are the parts of the first, so one undo takes them all back.
"""

from collections.abc import Mapping
from dataclasses import asdict
from uuid import UUID

from django.db.models import Q
from django.utils import timezone
from pydantic_core import to_jsonable_python

from rules.core.contests import FIRST, GM, SECOND, AnyContestRules, Inputs, MoveForm, Side, Sides
from rules.core.dice import Dice, NoDice
from rules.core.document import Document, load
from rules.core.errors import RuleError
from rules.core.outcome import Offer
from rules.core.patch import Json
from sheets import access
from sheets.access import Grant
from sheets.live import announce
from sheets.models import Character, Contest, Entry, Party, Prompt
from sheets.services import actions, prompts
from sheets.services.actions import ActionCall
from sheets.services.commands import Changes

Characters = Mapping[str, Character]


def _side(character: Character, dice: Dice, secret: bool) -> Side:
    play = character.begin_play(dice)
    play.unseen = secret and not character.is_npc
    return Side(character.name, character.rules, play, character.is_npc, character.hidden)


def rules_for(character: Character, action: str, inputs: Inputs) -> AnyContestRules | None:
    """The contest that an action starts when it is given a target, if it can be given one."""
    for rules in character.rules.contests.values():
        if rules.action == action and rules.takes_target(character.begin_play(NoDice()), inputs):
            return rules
    return None


def aim(changes: Changes, grant: Grant, target_id: UUID | None, call: ActionCall) -> None:
    """Start the contest of an action that has been given a target."""
    character = grant.character
    actions.refuse_if_offered(character, call)
    targets = changes.lock(access.target_for(grant, target_id))
    if not (targets and character.party) or character.archived:
        raise RuleError("That target is no longer at the table.", "target")
    party = character.party
    [target] = targets
    if not (rules := rules_for(character, call.action, call.inputs)):
        raise RuleError("That cannot be given a target.", "target")
    if target == character:
        raise RuleError("Choose someone else as the target.", "target")
    among_npcs = character.is_npc and target.is_npc
    if call.rolling.secret and not among_npcs:
        raise RuleError("With a target it cannot be secret, since a player must answer.", "secret")
    start(
        changes,
        party,
        rules,
        {FIRST: character, SECOND: target},
        {FIRST: call.inputs, SECOND: {}, GM: {"encounter": "on" if character.is_fighting else ""}},
        {FIRST: call.rolling.dice(), SECOND: actions.server_dice()},
        # A player who is attacked has to know of it, even if the attacker stays unnamed.
        secret=among_npcs and (call.rolling.secret or character.hidden or target.hidden),
    )


def start(
    changes: Changes,
    party: Party,
    rules: AnyContestRules,
    characters: Characters,
    inputs: Mapping[str, Inputs],
    dice: Mapping[str, Dice],
    secret: bool,
) -> None:
    sides = {role: _side(each, dice[role], secret) for role, each in characters.items()}
    state = rules.start(sides, inputs)
    contest = Contest.objects.create(
        party=party,
        first=characters[FIRST],
        second=characters[SECOND],
        game=characters[FIRST].game,
        key=rules.key,
        state={},
        report={},
        secret=secret,
    )
    line = Entry(kind=Entry.Kind.CONTEST, contest=contest, party=party)
    line.audience = Entry.Audience.GM if secret else Entry.Audience.TABLE
    changes.record(line)
    for character in characters.values():
        in_history = Entry(kind=Entry.Kind.CONTEST, contest=contest, character=character)
        in_history.audience = Entry.Audience.GM if secret else Entry.Audience.SHEET
        in_history.in_log = False
        changes.record(in_history, report=False)
        earlier = [each for each in prompts.waiting_for(character) if each.gm_only or not secret]
        prompts.end(changes, prompts.overtaken_by_a_roll(earlier), Prompt.Status.OVERTAKEN, line)
    _keep(changes, contest, line, characters, sides, state)


def lock_sides(changes: Changes, contest: Contest, removed_npcs: bool = False) -> Characters:
    """Both characters, who must still be at the table. The contest is read again under the locks,
    since someone who leaves drops their contests while holding only their own."""
    there = Q(archived=False) | Q(is_npc=True) if removed_npcs else Q(archived=False)
    present = Character.objects.filter(there, party=contest.party_id)
    ids = {FIRST: contest.first_id, SECOND: contest.second_id}
    found = {
        each.pk: each
        for each in changes.lock(present.filter(pk__in=list(filter(None, ids.values()))))
    }
    contest.refresh_from_db()
    characters = {role: found[pk] for role, pk in ids.items() if pk and pk in found}
    if len(characters) < len(ids):
        raise RuleError("One of the two has left the table, so this cannot go on.")
    return characters


def line_of(contest: Contest) -> Entry:
    return contest.entries.get(kind=Entry.Kind.CONTEST, character=None)


def answer(changes: Changes, contest: Contest, prompt: Prompt, call: ActionCall) -> None:
    characters = lock_sides(changes, contest)
    if contest.status in (Contest.Status.DROPPED, Contest.Status.UNDONE):
        raise RuleError(f"That has been {contest.status}.")
    answerer = call.rolling.dice()
    sides = {
        role: _side(
            each, answerer if each == prompt.character else actions.server_dice(), contest.secret
        )
        for role, each in characters.items()
    }
    state = load(contest.rules.state_type, contest.state)
    contest.rules.answer(state, sides, prompt.role, call.action, call.inputs)
    prompts.end(changes, [prompt], Prompt.Status.ANSWERED, None)
    line = line_of(contest)
    changes.reported.append(line)
    _keep(changes, contest, line, characters, sides, state)


def form_for(contest: Contest, prompt: Prompt, offer: Offer) -> MoveForm:
    """What a move asks for. Nothing is locked, and nothing changes."""
    if not (contest.first and contest.second):
        raise RuleError("One of the two has left the table, so this cannot go on.")
    characters = {FIRST: contest.first, SECOND: contest.second}
    sides = {role: _side(each, NoDice(), contest.secret) for role, each in characters.items()}
    state = load(contest.rules.state_type, contest.state)
    return contest.rules.form(state, sides, prompt.role, offer.action)


def _keep(
    changes: Changes,
    contest: Contest,
    line: Entry,
    characters: Characters,
    sides: Sides,
    state: Document,
) -> None:
    """Store a step: both sheets, the state, and what the rules now ask and have to tell."""
    for role, side in sides.items():
        side.play.dice.finish()
        side.game.check(side.play)
        side.play.outcome.rolls.clear()  # the report has them, worded for each audience
        part = Entry(kind=Entry.Kind.ACTION, contest=contest, batch=line, in_log=False)
        part.audience = Entry.Audience.SECRET if contest.secret else Entry.Audience.SHEET
        actions.keep(changes, characters[role], side.play, part, report=False)

    def stored(role: str, offer: Offer) -> Json:
        form = contest.rules.form(state, sides, role, offer.action)
        return asdict(offer) | {"has_form": bool(form.fields or form.dice_hint)}

    questions = [
        Prompt(
            kind=Prompt.Kind.QUESTION,
            character=characters.get(question.role, characters[FIRST]),
            gm_only=contest.secret or question.role == GM,
            cause=line,
            contest=contest,
            role=question.role,
            text=question.text,
            offers=[stored(question.role, offer) for offer in prompts.distinct(question.offers)],
            owed=not question.optional,
        )
        for question in contest.rules.questions(state, sides)
    ]
    _ask(changes, contest, questions)
    contest.state = state.model_dump(mode="json")
    contest.report = to_jsonable_python(contest.rules.report(state, sides))
    waits = any(prompt.owed for prompt in questions)
    set_status(changes, contest, Contest.Status.OPEN if waits else Contest.Status.FINISHED)


def _ask(changes: Changes, contest: Contest, questions: list[Prompt]) -> None:
    """A question that is unchanged keeps its prompt, so that an answer on its way still counts."""

    def same(first: Prompt, second: Prompt) -> bool:
        return all(
            getattr(first, name) == getattr(second, name) for name in ("role", "text", "offers")
        )

    waiting = list(contest.prompts.filter(status=Prompt.Status.WAITING))
    stale = [old for old in waiting if not any(same(old, new) for new in questions)]
    prompts.end(changes, stale, Prompt.Status.OVERTAKEN, None)
    prompts.open_all(
        changes, [new for new in questions if not any(same(old, new) for old in waiting)]
    )


def set_status(changes: Changes, contest: Contest, status: str) -> None:
    contest.status = status
    contest.updated = timezone.now()
    contest.save()
    changes.beyond_sheet = True
    changes.announce.party(contest.party_id, announce.ENCOUNTER, players_too=not contest.secret)


def drop(changes: Changes, contest: Contest, by: Entry | None = None) -> None:
    """Stop a contest where it is. What it has done so far stays, and can still be undone."""
    waiting = contest.prompts.filter(status=Prompt.Status.WAITING)
    prompts.end(changes, waiting, Prompt.Status.WITHDRAWN, by)
    if contest.status == Contest.Status.OPEN:
        set_status(changes, contest, Contest.Status.DROPPED)


def resume(changes: Changes, contest: Contest) -> None:
    """For a dropped contest whose prompts an undo has just brought back."""
    try:
        lock_sides(changes, contest)
    except RuleError:  # one of the two has left since
        drop(changes, contest)
    else:
        set_status(changes, contest, Contest.Status.OPEN)


def drop_by_hand(changes: Changes, contest: Contest) -> None:
    if contest.status != Contest.Status.OPEN:
        raise RuleError("That is over already.")
    drop(changes, contest)
    changes.reported.append(line_of(contest))


def drop_all(changes: Changes, character: Character) -> None:
    """For a character that leaves the table."""
    unfinished = Contest.objects.involving(character).filter(prompts__status=Prompt.Status.WAITING)
    for contest in unfinished.distinct().order_by("updated"):
        drop(changes, contest)
