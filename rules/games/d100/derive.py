"""From a d100 sheet to its stats: characteristics, then attributes, then all that uses them."""

from rules.core.numbers import divide_up
from rules.core.stats import Effect, Ledger, Pool
from rules.core.time import duration
from rules.core.words import figure, signed, with_minus
from rules.games.d100 import attributes, fatigue
from rules.games.d100.attributes import CHARACTERISTICS
from rules.games.d100.body import HUMANOID
from rules.games.d100.derive_body import notices_of, places_of, vitals_of
from rules.games.d100.derive_skills import attacks_of, casting_skill, rate_skills
from rules.games.d100.derive_traits import extra_actions, trait_row
from rules.games.d100.magic import describing, powers
from rules.games.d100.sheet import Options, Sheet
from rules.games.d100.skills import ATHLETICS, GRADES
from rules.games.d100.stats import Place, Stats
from rules.games.d100.weapon_state import arm_of

Scores = dict[str, int]

ATTRIBUTES = (
    *("initiative", "initiative_net", "damage_modifier"),
    *("healing_rate", "experience_modifier", "movement", "inherent_armour", "lift"),
)
MOVEMENT = ("run", "sprint", "climb", "swim", "crawl", "jump_across", "jump_up", "fly", "teleport")
HEADLINE = (
    *("action_points", "damage_modifier", "initiative", "initiative_net", "luck_points"),
    *("magic_points", "healing_rate", "movement"),
)


def derive(sheet: Sheet, options: Options) -> Stats:
    ledger = Ledger(sheet)
    scores = _characteristics(ledger, sheet)
    standard, professional, styles, passions = rate_skills(ledger, sheet, scores)
    describing.power_stats(ledger, sheet, scores)
    _attributes(ledger, sheet, scores)
    _initiative(ledger, sheet, scores)
    _movement(ledger, sheet, scores)
    places = places_of(ledger, sheet, scores)
    pools = {pool.key: pool for pool in _pools(ledger, sheet, scores, places)}
    magic = casting_skill(sheet, ledger.stat)
    vitals = vitals_of(sheet, scores, places, pools["action_points"])
    return Stats(
        stat=ledger.stat,
        vitals=vitals,
        headline=ledger.pick(*HEADLINE),
        checks=[*standard, *professional, *styles, *passions],
        notices=[*notices_of(ledger, sheet, scores, places, vitals), *describing.notices(sheet)],
        scores=ledger.pick(*CHARACTERISTICS),
        attributes=ledger.pick(*(key for key in ATTRIBUTES if key in ledger.stat)),
        movement=ledger.pick(*(key for key in MOVEMENT if key in ledger.stat)),
        initiative=ledger.stat["initiative"],
        initiative_net=ledger.stat["initiative_net"],
        pools=list(pools.values()),
        pools_by_key=pools,
        kept_difficulty=sheet.kept_difficulty,
        places=places,
        humanoid={place.id for place in places} == HUMANOID,
        standard=standard,
        professional=professional,
        styles=styles,
        passions=passions,
        attacks=attacks_of(ledger, sheet),
        arms=[arm_of(sheet, weapon) for weapon in sheet.weapons],
        style_traits=sorted({trait for style in sheet.styles for trait in style.traits}),
        spells=[describing.spell_row(spell, magic, scores["POW"]) for spell in sheet.spells],
        powers=[describing.power_row(power, scores["POW"]) for power in sheet.powers],
        traits=[trait_row(trait) for trait in sheet.traits],
        fatigue=fatigue.LEVELS[sheet.fatigue].name,
        fatigue_effects=_fatigue_effects(sheet, int(ledger.stat["healing_rate"].value)),
    )


def _characteristics(ledger: Ledger, sheet: Sheet) -> Scores:
    scores = {}
    for key, characteristic in CHARACTERISTICS.items():
        score = getattr(sheet.characteristics, key)
        why = "Absent: counts as 0" if score is None else f"Entered: {score}"
        scores[key] = ledger.number(key, f"{key} {characteristic.name}", score or 0, why)
        if score is None and not ledger.adjusted(key):
            ledger.stat[key].text = "—"
    return scores


def _attributes(ledger: Ledger, sheet: Sheet, scores: Scores) -> None:
    strength = scores["STR"]
    size = scores["SIZ"]
    charisma = scores["CHA"]
    total = strength + size
    why = f"STR {strength} + SIZ {size}"
    if "enhanced_strength" in sheet.power_keys:
        total += scores["POW"]
        why += f" + POW {scores['POW']} for Enhanced Strength"
    step = attributes.damage_step(total)
    why += f" = {total}: {with_minus(attributes.damage_modifier(step))}"
    if steps := ledger.shift("damage_modifier"):
        why += ", then one step along the table for each point of"
    modifier = attributes.damage_modifier(step + steps)
    modifier = ledger.other("damage_modifier", "Damage Modifier", modifier, why, "dice")
    if modifier[0] not in "+-":
        stat = ledger.stat["damage_modifier"]
        stat.value = f"+{modifier}"
        stat.text = f"+{stat.text}"

    value = attributes.experience_modifier(charisma)
    why = f"CHA {charisma}: {signed(value)} (−1 up to 6, and +1 for each further 6)"
    value = ledger.number("experience_modifier", "Experience Modifier", value, why, minimum=None)
    ledger.stat["experience_modifier"].text = signed(value)
    ledger.number(
        "healing_rate", "Healing Rate", *_sixes("CON", scores, _power(sheet, "durability"))
    )


def _power(sheet: Sheet, key: str) -> str:
    """The name of a power, if this character has it."""
    return powers.POWERS[key].name if key in sheet.power_keys else ""


def _sixes(key: str, scores: Scores, power: str = "") -> tuple[int, str]:
    """A `power` adds half of POW to the score."""
    score = scores[key]
    why = f"{key} {score}"
    if power:
        score += divide_up(scores["POW"], 2)
        why += f" + half of POW {scores['POW']} for {power} = {score}"
    value = attributes.sixes(score)
    return value, f"{why}: {value} (1 for each 6 or part of 6)"


def _initiative(ledger: Ledger, sheet: Sheet, scores: Scores) -> None:
    level = sheet.felt_fatigue
    value = attributes.initiative(scores["DEX"], scores["INT"])
    why = f"(DEX {scores['DEX']} + INT {scores['INT']}) / 2, rounded up: {value}"
    if "enhanced_reactions" in sheet.power_keys:
        athletics = int(ledger.stat[ATHLETICS].value)
        bonus = divide_up(athletics, 10)
        value += bonus
        why += f", +{bonus} for Enhanced Reactions, a tenth of Athletics {athletics}%"
    value = ledger.number("initiative", "Initiative", value, why, minimum=None)
    armour = max(sheet.armour.values(), default=0)
    why = f"Initiative {figure(value)} − highest worn armour {armour}"
    why += f" − {level.name} {level.initiative}" if level.initiative else ""
    net = value - armour - level.initiative
    ledger.number("initiative_net", "Net Initiative", net, f"{why}: {figure(net)}", minimum=None)


def _movement(ledger: Ledger, sheet: Sheet, scores: Scores) -> None:
    level = sheet.felt_fatigue
    slowed = Effect(f"{level.name}: {_slowing(level)}", level.slow) if level.movement else None
    why = f"A human's: {attributes.MOVEMENT}"
    move = attributes.MOVEMENT
    if "enhanced_speed" in sheet.power_keys:
        factor = powers.speed_factor(scores["DEX"] + scores["POW"])
        move *= factor
        why += f", × {factor} for Enhanced Speed with DEX {scores['DEX']} + POW {scores['POW']}"
    move = ledger.number("movement", "Movement", move, why, unit=" m", effect=slowed)
    worn = sum(sheet.armour.values())
    burden = attributes.climb_penalty(worn)
    for key, value, why in (
        ("run", 3 * move, f"Movement {move} × 3"),
        ("sprint", 5 * move, f"Movement {move} × 5"),
        ("climb", move - burden, f"Movement {move} − {burden} for {worn} worn Armour Points"),
        ("swim", move, f"Movement {move}, less what the GM rules for load"),
        ("crawl", min(move, attributes.CRAWL), "2 m, and never more than Movement"),
    ):
        ledger.number(key, key.title(), value, why, unit=" m")
    if sheet.height:
        for key, label, metres, share in (
            ("jump_across", "Jump across", 2 * sheet.height, "Twice"),
            ("jump_up", "Jump up", sheet.height / 2, "Half"),
        ):
            why = f"{share} a height of {figure(sheet.height)} m, with a run-up. Half from standing"
            distance = max(0.0, round(metres + ledger.shift(key), 2))
            ledger.other(key, label, distance, why, "measure", " m")


def _slowing(level: fatigue.Level) -> str:
    return signed(-level.movement) if isinstance(level.movement, int) else level.movement


def _pools(ledger: Ledger, sheet: Sheet, scores: Scores, places: list[Place]) -> list[Pool]:
    level = sheet.felt_fatigue
    lucky = _power(sheet, "lucky")
    luck, why = _sixes("CHA" if lucky else "POW", scores, lucky)
    bonus = sheet.advantage("luck")
    ledger.number("luck_points", "Luck Points", luck + bonus, why + _advantage(bonus))

    bonus = min(1, sheet.advantage("action_point"))
    expert = "combat_expert_melee" in sheet.power_keys
    extra, of_traits = extra_actions(sheet, places)
    loss = signed(-level.action_points) if level.active else "no activity"
    ledger.number(
        "action_points",
        "Action Points",
        attributes.ACTION_POINTS + bonus + expert + extra,
        f"{attributes.ACTION_POINTS} a round{_advantage(bonus)}{of_traits}"
        + (", +1 for Combat Expert, for defence only" if expert else ""),
        effect=Effect(f"{level.name}: {loss}", level.tire) if level.action_points else None,
    )

    magic = "Power" if sheet.superhero else "Magic"
    ledger.number("magic_points", f"{magic} Points", scores["POW"], f"POW {scores['POW']}")
    return [
        _pool(ledger, sheet, "luck_points", "Luck", "Luck points"),
        _pool(ledger, sheet, "action_points", "Action Point", "Action points"),
        _pool(ledger, sheet, "magic_points", f"{magic} Point", f"{magic} points"),
    ]


def _advantage(bonus: int) -> str:
    return f", +{bonus} for an advantage" if bonus else ""


def _pool(ledger: Ledger, sheet: Sheet, key: str, name: str, label: str) -> Pool:
    maximum = int(ledger.stat[key].value)
    current = maximum + sheet.extra.get(key, 0) - sheet.spent.get(key, 0)
    return Pool(key, name, label, max(0, current), maximum, ledger.adjusted(key))


def _fatigue_effects(sheet: Sheet, healing_rate: int) -> str:
    if sheet.has_trait("undead") and sheet.fatigue != "dead":
        return "Undead: no penalties."
    level = sheet.felt_fatigue
    effects = [
        level.grade and f"skills {GRADES[level.grade].name}",
        level.movement and f"Movement {_slowing(level)}",
        level.initiative and f"Initiative {signed(-level.initiative)}",
        level.action_points and f"Action Points {signed(-level.action_points)}",
    ]
    text = ", ".join(str(each) for each in effects if each) if level.active else "no activity"
    if level.name != fatigue.LEVELS[sheet.fatigue].name:
        text = f"under Vigor, as if {level.name}{text and ': ' + text}"
    if period := fatigue.period_of(sheet.fatigue, healing_rate, sheet.blood_lost):
        wait = period - sheet.rested.get("fatigue", 0)
        text += f". Eases after {duration(max(1, wait))} of rest"
        if sheet.bleeds_on and fatigue.is_from_blood(sheet.fatigue, sheet.blood_lost):
            text += ", once the bleeding has stopped"
    return f"{text[0].upper()}{text[1:]}." if text else "No penalties."
