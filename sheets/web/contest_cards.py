"""A contest as one viewer sees it: the same card for both sides, the GM and the log."""

from dataclasses import dataclass

from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from rules.core.contests import GM
from rules.core.contests import Line as RulesLine
from rules.core.words import listed
from sheets.access import Seat
from sheets.models import Character, Contest, Prompt
from sheets.web import buttons
from sheets.web.buttons import Button

MAX_CARDS = 4

# Only what a card shows is read, since each column costs Django more than it costs the database.
CONTEST_FIELDS = ("report", "status", "first__owner", "second__owner")
PROMPT_FIELDS = (
    *("contest", "role", "text", "offers", "owed", "gm_only"),
    *("character__name", "character__owner", "character__is_npc"),
)


@dataclass(frozen=True)
class Line:
    text: str
    verdict: str
    success: int | None
    why: str


@dataclass(frozen=True)
class Report:
    title: str
    lines: list[Line]
    summary: str

    @property
    def recap(self) -> str:
        """The title and the latest roll, for a question that is met without the lines above it."""
        rolls = [f"{line.text}, {line.verdict}." for line in self.lines if line.verdict]
        return " ".join([f"{self.title}.", *rolls[-1:]])


@dataclass(frozen=True)
class Question:
    """`aside` is for a GM, who can answer for a player, but is not being asked."""

    id: int
    name: str
    text: str
    buttons: list[Button]
    owed: bool
    aside: bool


@dataclass(frozen=True)
class Card:
    id: int
    report: Report
    status: str
    questions: list[Question]
    waits_for: str
    undo_url: str
    drop_url: str

    @property
    def asks_viewer(self) -> bool:
        return any(question.owed and not question.aside for question in self.questions)

    @property
    def is_last_chance(self) -> bool:
        """Whether it is over, unless this viewer uses Luck or the like."""
        own = any(not question.aside for question in self.questions)
        return own and self.status == Contest.Status.FINISHED

    @property
    def has_asides(self) -> bool:
        return any(question.aside and not question.owed for question in self.questions)


def report_of(contest: Contest, in_full: bool) -> Report:
    """Only a GM gets it in full. The rules have worded each line for the players too."""

    def text(line: RulesLine) -> str:
        return line.text if in_full else line.public

    report = contest.typed_report
    lines = [
        Line(
            text(each),
            each.verdict,
            None if each.success is None else int(each.success),
            each.why if text(each) == each.text else "",
        )
        for each in report.lines
        if text(each)
    ]
    return Report(text(report.title), lines, text(report.summary))


def cards_for(seat: Seat, involving: Character | None = None) -> list[Card]:
    """The contests that wait for someone, and the last to end.

    That one gives way when another moves on, unless this viewer can still use Luck on it.
    """
    contests = seat.contests.involving(involving) if involving else seat.contests
    fighting = bool(seat.party.current_encounter.round)
    since = timezone.now() - (Contest.SHOWN_IN_A_FIGHT_FOR if fighting else Contest.SHOWN_FOR)
    # Most pages have none, so they are found by a plain query before any is read in full.
    is_live = Q(status=Contest.Status.OPEN) | Q(updated__gt=since)
    live = list(contests.filter(is_live).order_by("-updated").values_list("pk", "status"))
    ids = [pk for pk, status in live if status == Contest.Status.OPEN]
    ids += [pk for pk, status in live if status != Contest.Status.OPEN][:1]
    if not ids:
        return []
    shown = Contest.objects.filter(pk__in=ids).select_related("first", "second")
    waiting = Prompt.objects.waiting().filter(contest__in=ids).select_related("character")
    prompts = list(waiting.only(*PROMPT_FIELDS))
    cards = [
        _card(seat, contest, [each for each in prompts if each.contest_id == contest.pk])
        for contest in shown.only(*CONTEST_FIELDS)
    ]
    latest, _ = live[0]
    cards = [
        card
        for card in cards
        if card.status == Contest.Status.OPEN or card.id == latest or card.is_last_chance
    ]
    # Whatever this viewer must answer comes first, and is never among those left out. Only a last
    # chance of Luck goes before it, since on a phone it would be out of sight below.
    cards.sort(key=lambda card: (not card.is_last_chance, not card.asks_viewer))
    return cards[:MAX_CARDS]


def _card(seat: Seat, contest: Contest, prompts: list[Prompt]) -> Card:
    questions = [_question(seat, prompt) for prompt in prompts if seat.can_answer(prompt)]
    own_ids = {question.id for question in questions if not question.aside}
    others = (_answerer(prompt) for prompt in prompts if prompt.owed and prompt.pk not in own_ids)
    ids = [seat.party.pk, contest.pk]
    is_open = contest.status == Contest.Status.OPEN
    return Card(
        id=contest.pk,
        report=report_of(contest, in_full=seat.is_gm),
        status=contest.status,
        questions=sorted(questions, key=lambda question: not question.owed),
        waits_for=listed(dict.fromkeys(others)),
        undo_url=reverse("party:undo_contest", args=ids) if seat.can_undo(contest) else "",
        drop_url=reverse("party:drop_contest", args=ids) if seat.is_gm and is_open else "",
    )


def _answerer(prompt: Prompt) -> str:
    return "the GM" if prompt.gm_only or prompt.character.is_npc else prompt.character.name


def _question(seat: Seat, prompt: Prompt) -> Question:
    character = prompt.character
    own = prompt.gm_only or character.is_npc or (seat.user and seat.user.pk == character.owner_id)
    return Question(
        id=prompt.pk,
        name="" if prompt.role == GM else character.name,
        text=prompt.text,
        buttons=buttons.for_prompt(prompt),
        owed=prompt.owed,
        aside=not own or (seat.is_gm and not prompt.owed),
    )
