"""The limits that hold in every game. Past one, a change is refused by name."""

NAME = 120
DETAIL = 2_000
NOTES = 50_000
ROWS = 500
SCORE = 999
BLOW = 999
TALLY = 999_999_999
EXPRESSION = 200
DICE = 100
SIDES = 1_000
EXPLODED_DICE = 1_000
REST_MINUTES = 3_653 * 24 * 60  # ten years, leap days included
IMPORT_BYTES = 50 * 1024 * 1024
IMPORT_CHARACTERS = 500
IMPORT_DEPTH = 32
IMPORT_ENTRIES = 10_000  # in one object or list: Roll20 has an entry for each field of each row
# For all the files of one import together.
IMPORT_FILES = 100
IMPORT_ALL_CHARACTERS = 5_000
IMPORT_VALUES = 1_500_000
IMPORT_ROWS = 100_000
IMPORTS_WAITING = 3
