"""What makes a roll harder, apart from the roller's own state."""

from typing import NamedTuple

from rules.games.d100.skills import GRADES


class Circumstance(NamedTuple):
    name: str
    grade: str

    def __str__(self) -> str:
        return f"{self.name}: {GRADES[self.grade].name}"


CIRCUMSTANCES = {
    "cramped": Circumstance("Cramped", "hard"),
    "lower_ground": Circumstance("Lower ground, or against a rider", "hard"),
    "unstable": Circumstance("Unstable footing", "hard"),
    "kneeling": Circumstance("Kneeling", "hard"),
    "poor_visibility": Circumstance("Mist, dusk or poor visibility", "hard"),
    "from_behind": Circumstance("Attacked from behind", "formidable"),
    "dim_light": Circumstance("Dim light or smoke", "formidable"),
    "pitch_dark": Circumstance("Pitch dark, or target obscured", "herculean"),
    "target_running": Circumstance("Shooting at a runner", "hard"),
    "target_sprinting": Circumstance("Shooting at a sprinter", "formidable"),
    "target_prone": Circumstance("Shooting at someone prone", "formidable"),
    "melee_edge": Circumstance("Shooting at the edge of a melee", "hard"),
    "melee_through": Circumstance("Shooting through a melee", "formidable"),
    "light_wind": Circumstance("Shooting in a light wind", "hard"),
    "moderate_wind": Circumstance("Shooting in a moderate wind", "formidable"),
    "strong_wind": Circumstance("Shooting in a strong wind", "herculean"),
    "gale": Circumstance("Shooting in a gale", "hopeless"),
}
POOR_LIGHT = ("poor_visibility", "dim_light", "pitch_dark")
# What a roller can keep set, by the key that is stored.
KEEPABLE = {
    **{key: grade.name for key, grade in GRADES.items() if key != "standard"},
    **{key: str(each) for key, each in CIRCUMSTANCES.items()},
}
