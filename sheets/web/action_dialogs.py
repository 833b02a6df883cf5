"""What is asked before an action runs: its form, an offer's form, or its target."""

from collections.abc import Mapping
from dataclasses import dataclass
from urllib.parse import urlencode
from uuid import UUID

from django.http import Http404
from django.urls import reverse

from rules.core.actions import Action, AnyPlay, Kind
from rules.core.contests import MoveForm
from rules.core.dice import NoDice
from rules.core.outcome import Offer
from rules.core.stats import Severity
from rules.core.strikes import ROLL_DAMAGE
from rules.core.words import with_minus
from sheets.access import Grant
from sheets.models import Character, Prompt
from sheets.models.characters import ROUGH_CONDITIONS
from sheets.services import contests, homebrew, previews, prompts
from sheets.services.actions import ActionCall
from sheets.web.forms.actions import action_form, offer_form
from sheets.web.http import Context
from sheets.web.sheet_screen import basics


@dataclass(frozen=True)
class Target:
    id: UUID
    name: str
    is_likely: bool  # a foe, or an ally for something friendly
    severity: Severity

    @property
    def condition(self) -> str:
        return ROUGH_CONDITIONS[self.severity]


def _damage(play: AnyPlay, action: str, values: Mapping[str, str]) -> str:
    """The weapon of a damage roll and its dice, for whoever must know which real ones to roll."""
    if action != ROLL_DAMAGE:
        return ""
    for weapon in play.stats.attacks:
        if weapon.id == values.get("row"):
            return f"{weapon.name}, {with_minus(values.get('expression') or weapon.damage)}"
    return ""


def _subject(play: AnyPlay, character: Character, action: str, values: Mapping[str, str]) -> str:
    """The skill, weapon, spell or location that an action is about, or else the character."""
    if damage := _damage(play, action, values):
        return damage
    if stat := play.stats.stat.get(values.get("stat", "")):
        return str(stat.label)
    wanted = values.get("row") or values.get("location")
    rows = getattr(play.sheet, character.rules.action(action).among, ())
    return next((row.name for row in rows if row.id == wanted), character.name)


def _targets(grant: Grant, call: ActionCall) -> list[Target]:
    """Those in the encounter if this character is, and otherwise everyone, the likely first."""
    character = grant.character
    if not (grant.seat and (rules := contests.rules_for(character, call.action, call.inputs))):
        return []
    friendly = rules.is_friendly(character.begin_play(NoDice()), call.inputs)
    others = grant.seat.combatants if character.is_fighting else grant.seat.characters
    rows = others.exclude(pk=character.pk).values_list(
        "pk", "name", "is_npc", "stats__vitals__severity"
    )
    targets = [
        Target(pk, name, (is_npc == character.is_npc) == friendly, Severity(severity))
        for pk, name, is_npc, severity in rows
    ]
    return sorted(targets, key=lambda each: (not each.is_likely, each.severity >= Severity.DOWN))


def _preview_url(character: Character, action: Action, values: Mapping[str, str]) -> str:
    """Empty if it has no preview. `values` are the inputs that are not in its form."""
    if action.offered or not action.has_preview:
        return ""
    url = reverse("character:outcome", args=[character.pk])
    return f"{url}?{urlencode({'action': action.key, **values})}"


def for_action(grant: Grant, values: Mapping[str, str]) -> Context:
    character = grant.character
    if not (declared := character.rules.actions.get(values.get("action", ""))):
        raise Http404
    declared = homebrew.offered_in(character, declared)
    waiting = prompts.waiting_for(character)
    values = {**prompts.subjects_owed(waiting, declared.key), **values}
    query = f"action={declared.key}"
    if "from_notice" in values:
        query += "&from_notice=1"
    if match := prompts.matching(waiting, declared.key, values):
        query += f"&opened_for={match[0].pk}"  # someone else may answer it while the form is open
    play = character.begin_play(NoDice())
    context = basics(grant)
    aimed_at = {
        str(each.id): each.name for each in _targets(grant, ActionCall(declared.key, values))
    }
    return context | {
        "action": declared,
        "label": declared.label,
        "subject": _subject(play, character, declared.key, values),
        "form": action_form(character, play, declared, values, aimed_at),
        "send": f"{context['urls']['do']}?{query}",
        "preview": _preview_url(character, declared, {}),
        "rolls": declared.kind is Kind.ROLL,
    }


def for_offer(grant: Grant, prompt: Prompt, taken: Offer) -> Context:
    character = grant.character
    play = character.begin_play(NoDice())
    if prompt.contest:
        form = contests.form_for(prompt.contest, prompt, taken)
        subject = _damage(play, taken.action, taken.values) or character.name
        context: Context = {"label": taken.label, "subject": subject}
    else:
        declared = character.rules.action(taken.action)
        form = MoveForm(declared.fields(lambda: play.stats), declared.dice_hint)
        context = {
            # The form of "Take a hit of 8" does not show the 8, so its title must.
            "label": taken.label if "amount" in taken.values else declared.label,
            "subject": _subject(play, character, declared.key, taken.values),
            "rolls": declared.kind is Kind.ROLL,
            "preview": _preview_url(character, declared, taken.values),
        }
    return basics(grant) | context | {"form": offer_form(form, taken.values)}


def for_targets(grant: Grant, call: ActionCall) -> Context:
    context = basics(grant)
    play = grant.character.begin_play(NoDice())
    targets = _targets(grant, call)
    # Said whether or not any is hidden, so that it gives none away.
    lacks_foes = grant.character.is_fighting and not any(each.is_likely for each in targets)
    return context | {
        "label": grant.character.rules.action(call.action).label,
        "subject": _subject(play, grant.character, call.action, call.inputs),
        "is_attack": call.action == "attack",
        "outlook": previews.outlook(grant.character, call),
        "is_down": grant.character.stats["vitals"]["severity"] >= Severity.DOWN,
        "targets": targets,
        "lacks_foes": lacks_foes and call.action == "attack" and not grant.is_gm,
        "send": f"{context['urls']['do']}?{urlencode({'action': call.action, **call.inputs})}",
    }
