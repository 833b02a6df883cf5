"""A party of finished characters, for trying Tableside out."""

from collections.abc import Callable

from rules.registry import GAMES
from sheets.models import Character, Party, User
from sheets.services import characters, commands, parties


def sample_party(gm: User, player_of: Callable[[str], User]) -> tuple[Party, list[Character]]:
    """`player_of` gives the owner for a character's name."""
    party = parties.start("The Lantern Company", gm)
    made = [
        Character(
            owner=player_of(name),
            game=game.key,
            version=game.version,
            name=name,
            sheet=sheet.model_dump(mode="json"),
            origin={"way": "A sample character"},
        )
        for game in GAMES.values()
        for name, sheet in game.samples()
    ]
    for character in made:
        parties.join(party, character.owner)
    with commands.unchecked(gm) as changes:
        return party, characters.add(changes, made, party)
