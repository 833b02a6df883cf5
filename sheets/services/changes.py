"""Applying an action to a character, and recording what it did."""

import secrets
from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

from rules.core import patch
from rules.core.actions import AnyPlay, Kind
from rules.core.dice import Dice, NoDice, TypedDice
from rules.core.errors import RuleError
from rules.core.outcome import Outcome
from rules.core.patch import Json
from sheets.live import announce, topics
from sheets.models import Character, Entry, User

Audience = Entry.Audience
EDITED = ("name", "portrait", "options", "sheet", "archived", "asked", "revision")
ADOPTED = ("sheet", "stats", "asked", "revision")


def server_dice() -> Dice:
    return Dice(secrets.SystemRandom())


def dice_for(typed: str) -> Dice:
    return TypedDice(typed) if typed.strip() else server_dice()


def begin(character: Character, dice: Dice | None = None) -> AnyPlay:
    def new_id() -> str:
        return secrets.token_hex(5)

    return character.rules.begin(character.sheet, character.options, dice or NoDice(), new_id)


def store(character: Character, adopted: bool = False) -> None:
    """`adopted` says that an action has set the sheet and its stats, and nothing else."""
    character.revision += 1
    character.save(update_fields=ADOPTED if adopted else EDITED)
    announce.character(character)


def record(
    character: Character,
    actor: User | None,
    before: Json,
    audience: str,
    adopted: bool = False,
    **details: Any,
) -> Entry:
    """Store a character that has been changed from `before`, with a line of history."""
    if character.is_npc and audience == Audience.TABLE:
        audience = Audience.SHEET
    store(character, adopted)
    if character.archived != before["archived"]:
        announce.recheck_character(character)
        announce.party(character.party_id, announce.BOARD, not character.hidden)
    details = {"patch": patch.diff(before, character.state), **details}
    return character.entries.create(
        party_id=character.party_id,
        actor=actor,
        audience=audience,
        revision=character.revision,
        **details,
    )


def _told(outcome: Outcome) -> Json:
    rolls, offers = map(asdict, outcome.rolls), map(asdict, outcome.offers)
    return {"text": outcome.text, "rolls": list(rolls), "offers": list(offers)}


def conclude(
    character: Character, actor: User, play: AnyPlay, audience: str, batch: Entry | None = None
) -> Entry | None:
    """Keep what an action did to its copy of the sheet. None if it had nothing to report."""
    before, told = character.state, _told(play.outcome)
    character.adopt(play)
    if audience == Audience.SECRET and character.sheet == before["sheet"]:
        # No new revision, which would tell the other viewers that something was rolled.
        announce.aside(character, topics.GM)
        announce.party(character.party_id, announce.LOG, players_too=False)
        place = {"character": character, "party_id": character.party_id, "batch": batch}
        return Entry.objects.create(actor=actor, audience=audience, **place, **told)
    if not any(told.values()):
        return None
    return record(character, actor, before, audience, adopted=True, batch=batch, **told)


def perform(
    character: Character,
    actor: User,
    action: str,
    values: Mapping[str, str],
    *,
    offered: bool = False,
    batch: Entry | None = None,
) -> Entry | None:
    """Run one of the game's actions. `values` may also hold real dice, and "secret"."""
    declared = character.rules.action(action)
    if declared.offered and not offered:
        raise RuleError("That is not on offer now.")
    secret = declared.kind is Kind.ROLL and bool(values.get("secret"))
    play = begin(character, dice_for(values.get("typed", "")))
    play.unseen = secret and actor.pk != character.owner_id
    character.rules.perform(play, action, values)
    audience = Audience.SHEET if declared.kind is Kind.EDIT else Audience.TABLE
    asked = character.asked.get("values", {}).get("stat")
    if action == "roll" and asked == values.get("stat") and not secret:
        character.asked = {}
    return conclude(character, actor, play, Audience.SECRET if secret else audience, batch)


def offer_of(entry: Entry, label: str) -> Json:
    for offer in entry.offers:
        if offer["label"] == label and not entry.undone:
            return dict(offer)
    raise RuleError("That is no longer on offer.")


def take_offer(
    character: Character, actor: User, entry: Entry, label: str, values: Mapping[str, str]
) -> Entry | None:
    offer = offer_of(entry, label)
    entry.offers.remove(offer)
    entry.offers = [o for o in entry.offers if not offer["group"] or o["group"] != offer["group"]]
    secret = {"secret": "on"} if entry.audience == Audience.SECRET else {}
    values = {**values, **offer["values"], **secret}
    result = perform(character, actor, offer["action"], values, offered=True)
    if result and not offer["group"]:
        # What is still owed, such as a second Trauma roll, stays in front of the player.
        owed = [other for other in entry.offers if other["action"] == offer["action"]]
        entry.offers = [other for other in entry.offers if other not in owed]
        result.offers += owed
        result.save(update_fields=["offers"])
    entry.save(update_fields=["offers"])
    return result
