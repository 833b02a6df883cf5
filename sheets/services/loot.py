"""Giving, taking and splitting, between characters and the stash. The party's row is locked.

A transfer is one line of the log. Its patch is what went into or out of the stash, and its parts
are what it did to each sheet. It is undone for all of them or for none.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.core import loot
from rules.core.dice import NoDice
from rules.core.document import load
from rules.core.errors import RuleError
from rules.core.loot import Goods
from rules.core.patch import Change
from rules.core.words import listed
from sheets.access import Seat
from sheets.live import announce
from sheets.models import Character, Entry, Party, Stash
from sheets.models.characters import new_row_id
from sheets.services import actions
from sheets.services.commands import Changes


@dataclass(frozen=True)
class Source:
    """A row of a character's list, or without a character a row of the stash."""

    row: str
    character: Character | None = None
    among: str = ""

    def goods(self, party: Party) -> Goods:
        if not (giver := self.character):
            return Stash.contents_of(party).held(self.row)
        return loot.held(giver.rules, giver.begin_play(NoDice()), self.among, self.row)


def name_of(holder: Character | None) -> str:
    """As the players may read it."""
    if not holder:
        return "the stash"
    return "someone" if holder.hidden else holder.name


def change_stash(
    changes: Changes, party: Party, taken: Goods | None, put: Goods | None
) -> list[Change]:
    """Returns the movement, for an entry to hold."""
    if not (taken or put):
        return []
    stash = Stash.contents_of(party)
    if taken:
        stash.take(taken)
    if put:
        stash.put(put, new_row_id)
    Stash.objects.update_or_create(
        party=party, defaults={"contents": stash.model_dump(mode="json")}
    )
    changes.announce.party(party.pk, announce.STASH)
    before = taken and taken.model_dump(mode="json")
    after = put and put.model_dump(mode="json")
    return [Change(path=["stash"], before=before, after=after)]


def reverse_stash(changes: Changes, party: Party, patch: list[Change]) -> list[Change]:
    """By amounts, so that it works whatever else has been taken or added since."""
    for change in patch:
        taken = load(Goods, change["after"]) if change["after"] else None
        put = load(Goods, change["before"]) if change["before"] else None
        return change_stash(changes, party, taken, put)
    return []


def _line(
    changes: Changes, party: Party, text: str, sides: Sequence[Character], patch: list[Change]
) -> Entry:
    line = Entry(kind=Entry.Kind.TRANSFER, party=party, text=text, patch=patch)
    line.data = {"sheets": len(sides)}
    public = patch or not all(side.is_npc for side in sides)
    line.audience = Entry.Audience.TABLE if public else Entry.Audience.GM
    return changes.record(line)


def stock(changes: Changes, party: Party, goods: Goods) -> None:
    """The GM puts something new in the stash."""
    _line(changes, party, f"Found {goods}.", [], change_stash(changes, party, None, goods))


def discard(changes: Changes, party: Party, source: Source, amount: int) -> None:
    goods = source.goods(party).portion(amount)
    patch = change_stash(changes, party, goods, None)
    _line(changes, party, f"Removed {goods} from the stash.", [], patch)


def give(
    changes: Changes, seat: Seat, source: Source, amount: int, receiver: Character | None
) -> None:
    """Without a receiver, it goes to the stash."""
    giver = source.character
    if giver == receiver:
        raise RuleError("It is there already.")
    goods = source.goods(seat.party).portion(amount)
    if not receiver:
        text = f"{_subject(giver)} put {goods} in the stash."
    elif not giver:
        text = f"{_subject(receiver)} took {goods} from the stash."
    else:
        text = f"{_subject(giver)} gave {goods} to {name_of(receiver)}."
    _transfer(changes, seat, source, goods, [receiver], text)


def split(
    changes: Changes, seat: Seat, source: Source, amount: int, people: Sequence[Character]
) -> None:
    """An even share each. A giver who is among the people keeps theirs."""
    giver = source.character
    if not (others := [each for each in people if each != giver]):
        raise RuleError("Choose whom to split it with.", "who")
    goods = source.goods(seat.party)
    loot.check_amount(goods, amount)
    share = goods.portion(loot.shares(amount, len(people)))
    left = amount - share.quantity * len(people)
    text = f"Split {goods.portion(amount)} from {name_of(giver)}: "
    text += f"{share.quantity:,} each to {listed(map(name_of, people))}"
    text += f", and {left:,} left over." if left else "."
    _transfer(changes, seat, source, share, others, text)


def _subject(character: Character | None) -> str:
    return "Someone" if character and character.hidden else name_of(character)


def _transfer(
    changes: Changes,
    seat: Seat,
    source: Source,
    share: Goods,
    receivers: Sequence[Character | None],
    text: str,
) -> None:
    giver = source.character
    total = share.portion(share.quantity * len(receivers))
    plays = {each: each.begin_play(NoDice()) for each in (giver, *receivers) if each}
    if giver:
        loot.take(giver.rules, plays[giver], source.among, source.row, total.quantity)
    for receiver in filter(None, receivers):
        loot.receive(receiver.rules, plays[receiver], share)
    taken = None if giver else total
    patch = change_stash(changes, seat.party, taken, share if None in receivers else None)
    line = _line(changes, seat.party, text, list(plays), patch)
    parts = []
    for character, play in plays.items():
        play.say(text)
        character.rules.check(play)
        part = Entry(kind=Entry.Kind.TRANSFER, audience=Entry.Audience.SHEET, batch=line)
        part.in_log = False
        actions.keep(changes, character, play, part, report=False)
        parts.append(part)
    if not seat.is_gm:
        # A player's Undo is the one in their own character's history.
        own = [part for part in parts if part.character and seat.grant(part.character).is_owner]
        if not own:
            raise RuleError("Choose one of your own characters too, or leave it to the GM.", "who")
        changes.reported[:] = own[:1]
