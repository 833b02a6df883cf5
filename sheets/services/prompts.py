"""The life of a prompt: it is opened, and then answered, withdrawn or overtaken."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, replace

from django.db.models import Q

from rules.core.actions import AnyPlay
from rules.core.dice import DiceNeededError, NoDice
from rules.core.errors import RuleError
from rules.core.outcome import Offer
from rules.core.stats import Stats
from rules.core.strikes import HIT
from sheets.live import announce, topics
from sheets.models import Character, Contest, Entry, Prompt
from sheets.services.commands import Changes

# The inputs that say what an action is about, by which a direct tap is matched to a prompt.
SUBJECTS = ("stat", "row", "location", "count")


def announce_change(changes: Changes, prompt: Prompt) -> None:
    character = prompt.character
    changes.beyond_sheet = True
    if prompt.kind == Prompt.Kind.OFFER and not prompt.owed:
        return  # it comes and goes with an entry, which is announced
    changes.announce.beside_sheet(character.pk, topics.GM)
    changes.announce.party(character.party_id, announce.PROMPTS, players_too=False)
    if not (prompt.gm_only or character.is_npc):
        changes.announce.prompts_of(character.owner_id)


def open_all(changes: Changes, prompts: list[Prompt]) -> None:
    for prompt in Prompt.objects.bulk_create(prompts):
        announce_change(changes, prompt)


def distinct(offers: Iterable[Offer]) -> list[Offer]:
    """An answer names its offer by the label, so two weapons of one name must not share one."""
    seen: Counter[str] = Counter()
    numbered = []
    for offer in offers:
        seen[offer.label] += 1
        count = seen[offer.label]
        numbered.append(replace(offer, label=f"{offer.label} ({count})") if count > 1 else offer)
    return numbered


def open_offers(changes: Changes, character: Character, cause: Entry, play: AnyPlay) -> None:
    """Offers of one group are one decision. Each of the others is a decision of its own."""
    # Whoever caused an offer has it on their result card. An owner who did not would miss it,
    # unless a notice on the sheet has it too.
    in_notices = _in_notices(play.stats)
    by_another = changes.actor is not None and changes.actor.pk != character.owner_id
    groups: dict[str | int, list[Offer]] = {}
    for position, offer in enumerate(play.outcome.offers):
        offer.urgent |= offer.owed and by_another and offer.action not in in_notices
        groups.setdefault(offer.group or position, []).append(offer)
    open_all(
        changes,
        [
            Prompt(
                kind=Prompt.Kind.OFFER,
                character=character,
                gm_only=play.unseen,
                cause=cause,
                text=play.sheet.location_names.get(group[0].values.get("location", ""), ""),
                offers=[asdict(offer) for offer in distinct(group)],
                owed=any(offer.owed for offer in group),
            )
            for group in groups.values()
        ],
    )


def end(changes: Changes, prompts: Iterable[Prompt], status: str, by: Entry | None) -> None:
    ended = list(prompts)
    if ended:
        rows = Prompt.objects.filter(pk__in=[prompt.pk for prompt in ended])
        rows.update(status=status, ended_by=by)
    for prompt in ended:
        announce_change(changes, prompt)


def waiting_for(character: Character) -> list[Prompt]:
    return list(character.prompts.waiting())


def matching(
    waiting: Iterable[Prompt], action: str, inputs: Mapping[str, str]
) -> tuple[Prompt, Offer] | None:
    """The prompt that an action answers, though it was started from the sheet itself.

    So an asked roll keeps its difficulty, and damage after a reroll is offered no second Luck.
    """
    for prompt in waiting:
        if prompt.kind == Prompt.Kind.QUESTION or prompt.gm_only:
            continue
        offers = [each for each in prompt.choices if _is_about(each, action, inputs)]
        if len(offers) > 1:  # they are ways to do one thing, and only the player may choose
            offers = [each for each in offers if each.values.items() <= inputs.items()]
        for offer in offers:
            requested = prompt.kind == Prompt.Kind.REQUEST
            return prompt, offer if requested else _yielding(prompt.character, offer, inputs)
    return None


def refuse_if_answered(character: Character, prompt_id: int) -> None:
    answered = character.prompts.filter(status=Prompt.Status.ANSWERED, gm_only=False)
    if answered.filter(pk=prompt_id).exists():
        raise RuleError(Prompt.Status.ANSWERED.label)


def _owed_offers(waiting: Iterable[Prompt]) -> list[Prompt]:
    """Those that the player knows of."""
    offers = (each for each in waiting if each.kind == Prompt.Kind.OFFER)
    return [each for each in offers if each.owed and not each.gm_only]


def subjects_owed(waiting: Iterable[Prompt], action: str) -> dict[str, str]:
    """Where an action's form starts, so that it answers what is owed: a Trauma roll's dice."""
    for prompt in _owed_offers(waiting):
        for offer in prompt.choices:
            if offer.action == action:
                return {key: offer.values[key] for key in SUBJECTS if key in offer.values}
    return {}


def _is_about(offer: Offer, action: str, inputs: Mapping[str, str]) -> bool:
    subjects = [key for key in SUBJECTS if key in offer.values]
    same = all(inputs.get(key) == offer.values[key] for key in subjects)
    return offer.action == action and bool(subjects) and same


def _yielding(character: Character, offer: Offer, inputs: Mapping[str, str]) -> Offer:
    """An offer without the values that the player has typed their own for."""
    fields = character.rules.action(offer.action).inputs
    shown = {each.key for each in fields if not callable(each) and not each.hidden}
    typed = {key for key in shown if inputs.get(key, "").strip()}
    return replace(offer, values={key: offer.values[key] for key in offer.values.keys() - typed})


def overtaken_by_a_roll(waiting: Iterable[Prompt]) -> list[Prompt]:
    """Whatever need not be answered, except in a contest that is still being played."""
    optional = [prompt for prompt in waiting if not prompt.owed]
    ids = [prompt.contest_id for prompt in optional if prompt.contest_id]
    contests = Contest.objects.filter(pk__in=ids, status=Contest.Status.OPEN)
    still_open = set(contests.values_list("pk", flat=True))
    return [prompt for prompt in optional if prompt.contest_id not in still_open]


def overtaken(
    character: Character, waiting: Sequence[Prompt], rolled: bool, rested: bool
) -> list[Prompt]:
    """Those that an action has overtaken, judged on the sheet as it has left it."""
    passed_over = overtaken_by_a_roll(waiting) if rolled else []

    def lapses(prompt: Prompt) -> bool:
        if not prompt.owed:
            return rested or prompt in passed_over
        if prompt.kind != Prompt.Kind.OFFER:
            return False
        ended = rested and _ends_with_a_rest(character.stats.derived, prompt)
        return ended or not _applies(character, prompt)

    return [prompt for prompt in waiting if lapses(prompt)]


def say_unanswered(play: AnyPlay, waiting: Iterable[Prompt]) -> None:
    """Name what is owed, and will end with the rest that is being played."""
    names = [
        each.choices[0].label + (f" ({each.text})" if each.text else "")
        for each in _owed_offers(waiting)
        if _ends_with_a_rest(play.stats, each)
    ]
    if names:
        play.say(f"Left unanswered: {'; '.join(names)}.")


def _ends_with_a_rest(stats: Stats, prompt: Prompt) -> bool:
    """While a notice on the sheet asks for a roll, the GM's dashboard must go on listing it."""
    return _in_notices(stats).isdisjoint(offer.action for offer in prompt.choices)


def _in_notices(stats: Stats) -> set[str]:
    return {offer.action for notice in stats.notices for offer in notice.offers}


def _applies(character: Character, prompt: Prompt) -> bool:
    """Whether the rules would still take one of its offers: no Endurance roll for a healed arm."""
    for offer in prompt.choices:
        try:
            character.rules.perform(character.begin_play(NoDice()), offer.action, offer.values)
        except DiceNeededError:
            return True
        except RuleError as error:
            if not (offer.asks and error.field):  # a field of its form is still to be filled in
                continue
        return True
    return False


def end_with_death(changes: Changes, character: Character, entry: Entry) -> None:
    """The dead owe no rolls. What their sheet still offers stays, and so does a waiting blow,
    since Luck or an undo may yet bring them back."""
    standing = [(offer.action, offer.values) for offer in character.notice_offers]
    lapsed = [
        prompt
        for prompt in character.prompts.waiting().filter(kind=Prompt.Kind.OFFER, owed=True)
        if not any(
            each.action == HIT or (each.action, each.values) in standing for each in prompt.choices
        )
    ]
    end(changes, lapsed, Prompt.Status.OVERTAKEN, entry)


def withdraw_all(changes: Changes, character: Character) -> None:
    """For a character that leaves the table. What it owes to its own wounds goes with it."""
    of_table = character.prompts.waiting().filter(Q(gm_only=True) | ~Q(kind=Prompt.Kind.OFFER))
    end(changes, of_table, Prompt.Status.WITHDRAWN, None)


def take_back(changes: Changes, entry: Entry, undo: Entry) -> list[int]:
    """End the prompts that an entry opened, and reopen those that it ended. Returns the latter."""
    related = Prompt.objects.select_related("character").defer(
        "character__sheet", "character__stats"
    )
    opened = Q(cause=entry) | Q(pk__in=entry.data.get("reopened", ()))
    end(
        changes, related.filter(opened, status=Prompt.Status.WAITING), Prompt.Status.OVERTAKEN, undo
    )
    reopened = [
        prompt
        for prompt in related.filter(ended_by=entry, cause__undone=False)
        if prompt.owed or not _rolled_since(prompt.character, entry)
    ]
    end(changes, reopened, Prompt.Status.WAITING, None)
    return [prompt.pk for prompt in reopened]


def _rolled_since(character: Character, entry: Entry) -> bool:
    later = character.entries.filter(pk__gt=entry.pk, undone=False)
    rolled = Q(kind=Entry.Kind.CONTEST) | ~Q(rolls=[])
    return later.filter(rolled).exclude(audience=Entry.Audience.SECRET).exists()
