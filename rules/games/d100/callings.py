"""Cultures, careers and ages: where a new character's skills come from."""

from typing import NamedTuple


class Calling(NamedTuple):
    """A culture or a career. A professional skill listed twice can be taken twice."""

    standard: list[str]
    professional: list[str]
    among: list[str]  # more standard skills, of which `picks` are chosen
    picks: int
    rivals: list[str]  # professional skills of which only one can be taken
    styles: int


def _calling(
    standard: str,
    professional: str,
    among: str = "",
    picks: int = 1,
    rivals: str = "",
    styles: int = 0,
) -> Calling:
    def names(text: str) -> list[str]:
        return text.split(", ") if text else []

    return Calling(names(standard), names(professional), names(among), picks, names(rivals), styles)


CULTURES = {
    "Barbarian": _calling(
        "Athletics, Brawn, Endurance, First Aid, Locale, Perception",
        "Craft, Healing, Lore, Musicianship, Navigation, Seamanship, Survival, Track",
        among="Boating, Ride",
        styles=1,
    ),
    "Civilized": _calling(
        "Conceal, Deceit, Drive, Influence, Insight, Locale, Willpower",
        "Art, Commerce, Craft, Courtesy, Language, Lore, Musicianship, Streetwise",
        styles=1,
    ),
    "Nomadic": _calling(
        "Endurance, First Aid, Locale, Perception, Stealth",
        "Craft, Culture, Language, Lore, Musicianship, Navigation, Survival, Track",
        among="Athletics, Boating, Swim, Drive, Ride",
        picks=2,
        styles=1,
    ),
    "Primitive": _calling(
        "Brawn, Endurance, Evade, Locale, Perception, Stealth",
        "Craft, Healing, Lore, Musicianship, Navigation, Survival, Track",
        among="Athletics, Boating, Swim",
        styles=1,
    ),
}

CAREERS = {
    "Agent": _calling(
        "Conceal, Deceit, Evade, Insight, Perception, Stealth",
        "Culture, Disguise, Language, Sleight, Streetwise, Survival, Track",
        styles=1,
    ),
    "Beast Handler": _calling(
        "Drive, Endurance, First Aid, Influence, Locale, Ride, Willpower",
        "Craft, Commerce, Healing, Lore, Survival, Teach, Track",
    ),
    "Bounty Hunter": _calling(
        "Athletics, Endurance, Evade, Insight, Perception, Stealth",
        "Bureaucracy, Commerce, Culture, Linguistics, Streetwise, Survival, Track",
        styles=1,
    ),
    "Courtesan": _calling(
        "Customs, Dance, Deceit, Influence, Insight, Perception, Sing",
        "Art, Courtesy, Culture, Gambling, Language, Musicianship, Seduction",
    ),
    "Crafter": _calling(
        "Brawn, Drive, Influence, Insight, Locale, Perception, Willpower",
        "Art, Commerce, Craft, Craft, Engineering, Mechanisms, Streetwise",
    ),
    "Detective": _calling(
        "Customs, Evade, Influence, Insight, Perception, Stealth",
        "Bureaucracy, Culture, Disguise, Linguistics, Lore, Research, Sleight, Streetwise",
        styles=1,
    ),
    "Entertainer": _calling(
        "Athletics, Brawn, Dance, Deceit, Influence, Insight, Sing",
        "Acrobatics, Acting, Oratory, Musicianship, Seduction, Sleight, Streetwise",
    ),
    "Farmer": _calling(
        "Athletics, Brawn, Drive, Endurance, Locale, Perception, Ride",
        "Commerce, Craft, Lore, Lore, Navigation, Survival, Track",
    ),
    "Fisher": _calling(
        "Athletics, Boating, Endurance, Locale, Perception, Stealth, Swim",
        "Commerce, Craft, Lore, Lore, Navigation, Seamanship, Survival",
    ),
    "Gambler": _calling(
        "Athletics, Brawn, Endurance, Locale, Perception, Willpower",
        "Acting, Bureaucracy, Commerce, Courtesy, Gambling, Research, Sleight, Streetwise",
        among="Drive, Ride",
    ),
    "Herder": _calling(
        "Endurance, First Aid, Insight, Locale, Perception, Ride",
        "Commerce, Craft, Healing, Navigation, Musicianship, Survival, Track",
        styles=1,
    ),
    "Hunter": _calling(
        "Athletics, Endurance, Locale, Perception, Ride, Stealth",
        "Commerce, Craft, Lore, Mechanisms, Navigation, Survival, Track",
        styles=1,
    ),
    "Journalist": _calling(
        "Customs, Deceit, Influence, Insight, Locale, Native Tongue, Perception",
        "Bureaucracy, Culture, Language, Lore, Oratory, Politics, Streetwise",
    ),
    "Magician": _calling(
        "Customs, Deceit, Influence, Insight, Locale, Perception, Willpower",
        "Culture, Magic, Literacy, Lore, Lore, Oratory, Sleight",
    ),
    "Mechanic": _calling(
        "Brawn, Customs, Drive, Endurance, Influence, Locale, Willpower",
        "Commerce, Craft, Craft, Electronics, Gambling, Mechanisms, Streetwise",
    ),
    "Merchant": _calling(
        "Boating, Drive, Deceit, Insight, Influence, Locale, Ride",
        "Commerce, Courtesy, Culture, Language, Navigation, Seamanship, Streetwise",
    ),
    "Miner": _calling(
        "Athletics, Brawn, Endurance, Locale, Perception, Sing, Willpower",
        "Commerce, Craft, Engineering, Lore, Mechanisms, Navigation, Survival",
    ),
    "Official": _calling(
        "Customs, Deceit, Influence, Insight, Locale, Perception, Willpower",
        "Bureaucracy, Commerce, Courtesy, Language, Literacy, Lore, Oratory",
    ),
    "Physician": _calling(
        "Dance, First Aid, Influence, Insight, Locale, Sing, Willpower",
        "Commerce, Craft, Healing, Language, Literacy, Lore, Streetwise",
    ),
    "Pilot": _calling(
        "Brawn, Drive, Endurance, Evade, Locale, Perception, Willpower",
        "Culture, Electronics, Mechanisms, Navigation, Pilot, Sensors, Streetwise",
    ),
    "Politician": _calling(
        "Customs, Deceit, Influence, Insight, Locale, Native Tongue, Perception",
        "Bureaucracy, Courtesy, Culture, Language, Lore, Oratory, Politics",
    ),
    "Priest": _calling(
        "Customs, Dance, Deceit, Influence, Insight, Locale, Willpower",
        "Bureaucracy, Courtesy, Culture, Literacy, Lore, Oratory, Politics",
    ),
    "Sailor": _calling(
        "Athletics, Boating, Brawn, Endurance, Locale, Swim",
        "Craft, Culture, Language, Lore, Navigation, Seamanship, Survival",
        styles=1,
    ),
    "Scholar": _calling(
        "Customs, Influence, Insight, Locale, Native Tongue, Perception, Willpower",
        "Culture, Language, Literacy, Lore, Lore, Oratory, Teach",
    ),
    "Scientist": _calling(
        "Customs, Influence, Insight, Locale, Native Tongue, Perception, Willpower",
        "Culture, Engineering, Language, Oratory, Research, Science, Teach",
    ),
    "Scout": _calling(
        "Athletics, Endurance, First Aid, Perception, Stealth, Swim",
        "Culture, Healing, Language, Lore, Navigation, Survival, Track",
        styles=1,
    ),
    "Servant": _calling(
        "Customs, Deceit, Drive, Influence, Insight, Locale, Perception",
        "Bureaucracy, Courtesy, Craft, Culture, Language, Politics, Streetwise",
    ),
    "Smuggler": _calling(
        "Conceal, Customs, Deceit, Drive, Influence, Insight, Locale",
        "Bureaucracy, Commerce, Culture, Language, Navigation, Streetwise, Astrogation, Seamanship",
        rivals="Astrogation, Seamanship",
    ),
    "Technician": _calling(
        "Brawn, Drive, Endurance, Influence, Locale, Perception, Willpower",
        "Comms, Craft, Electronics, Gambling, Mechanisms, Science, Sensors",
    ),
    "Thief": _calling(
        "Athletics, Deceit, Evade, Insight, Perception, Stealth",
        "Acting, Commerce, Disguise, Lockpicking, Mechanisms, Sleight, Streetwise",
        styles=1,
    ),
    "Warrior": _calling(
        "Athletics, Brawn, Endurance, Evade, Unarmed",
        "Craft, Engineering, Gambling, Lore, Lore, Oratory, Survival",
        styles=2,
    ),
}


class Age(NamedTuple):
    years: int
    dice: int  # d6s added to the years
    bonus_points: int
    skill_maximum: int


AGES = {
    "Young": Age(10, 1, 100, 10),
    "Adult": Age(15, 2, 150, 15),
    "Middle-aged": Age(25, 3, 200, 20),
    "Senior": Age(40, 4, 250, 25),
    "Old": Age(60, 5, 300, 30),
}
