from sheets.models.accounts import User
from sheets.models.characters import Character, Portrait, Upload
from sheets.models.contests import Contest
from sheets.models.drafts import Draft
from sheets.models.history import Clash, Entry, Receipt
from sheets.models.homebrew import HomebrewEntry, HouseRules
from sheets.models.journal import JournalEntry
from sheets.models.notes import FormerCharacter, Note
from sheets.models.parties import Membership, Party
from sheets.models.prepared import PreparedEncounter
from sheets.models.prompts import Prompt
from sheets.models.stash import Stash

__all__ = [
    "Character",
    "Clash",
    "Contest",
    "Draft",
    "Entry",
    "FormerCharacter",
    "HomebrewEntry",
    "HouseRules",
    "JournalEntry",
    "Membership",
    "Note",
    "Party",
    "Portrait",
    "PreparedEncounter",
    "Prompt",
    "Receipt",
    "Stash",
    "Upload",
    "User",
]
