import re

import pytest
from django.urls import reverse

from sheets.models import Character, Draft
from tests.conftest import fresh
from tests.sheets.conftest import text_of

SCORES = ("STR", "CON", "SIZ", "DEX", "INT", "POW", "CHA")


class Wizard:
    def __init__(self, client, game, mode="guided", query=""):
        self.client = client
        self.page = client.post(
            reverse("new_character") + query, {"game": game, "way": mode}, follow=True
        )
        self.url = self.page.request["PATH_INFO"]

    def send(self, **answers):
        form = self.page.context["form"]
        shown = {name: form[name].value() for name in form.fields if form[name].value()}
        self.page = self.client.post(
            self.url, {"step": self.page.context["step"].key, **shown, **answers}, follow=True
        )
        return text_of(self.page)

    def finish(self):
        for _ in range(15):
            if "step" in self.page.context and Draft.objects.exists():
                self.send()
        assert not Draft.objects.exists(), text_of(self.page)
        return Character.objects.latest("created")


def test_the_partys_method_and_budget_are_enforced_with_the_draft_intact(table, owner):
    table.party.options = {"d100": {"generation": "points"}}
    table.party.save()
    wizard = Wizard(owner, "d100", query=f"?party={table.party.pk}")
    wizard.send(name="Bold", method="high")
    assert "126 spent, which is 46 points more than the 80" in wizard.send(
        **{f"bought_{key}": "18" for key in SCORES}
    )
    assert wizard.page.context["form"]["bought_STR"].value() == "18"
    wizard.page = owner.get(wizard.url, {"step": "gear"})
    assert "46 points more" in wizard.send()
    wizard.send(**{f"bought_{key}": "11" for key in SCORES})
    wizard.send(culture="Civilized")
    made = wizard.finish()
    assert (made.name, made.party, made.origin["method"]) == ("Bold", table.party, "Points")


def test_a_swap_across_dice_groups_is_named(table, owner, dice):
    dice += [1, 1, 1] * 5 + [6, 6] * 2
    wizard = Wizard(owner, "d100")
    wizard.send(name="Swapper", method="assign")
    swapped = {"assigned_false_0_STR": "18", "assigned_false_0_SIZ": "3"}
    assert "18 was rolled for SIZ or INT, on other dice" in wizard.send(**swapped)


def test_going_back_rolls_nothing_again_and_the_gm_sees_the_dice(table, owner, gm, dice):
    dice += [6, 5, 4, 1]
    wizard = Wizard(owner, "weird-century", query=f"?party={table.party.pk}")
    wizard.send(name="Steady")
    wizard.send(back="yes")
    assert "STR 15 6 5 4 1" in wizard.send()
    wizard.send(), wizard.send(), wizard.send()
    assert "“d” is not a dice expression" in wizard.send(
        weapon="Sabre", weapon_dice="d", gear="3 Maps"
    )
    wizard.send(weapon_dice="1D8 + 1")
    made = wizard.finish()
    assert (made.sheet["weapons"][0]["damage"], made.sheet["gear"][0]["quantity"]) == ("1d8+1", 3)
    assert "Guided: 4d6, dropping the lowest" in text_of(gm.at(made, "page"))
    assert "STR: 6 5 4 1" in text_of(gm.at(made, "page"))


def test_typing_is_kept_and_previewed(table, owner):
    Wizard(owner, "mva", "paper")
    draft = Draft.objects.get()
    saved = owner.submit(
        "save_draft", draft.pk, step="scores", name="Half", age="30", STR="4", END="x"
    )
    assert "Health slots 11" in text_of(saved)
    assert fresh(draft).answers["END"] == "x"


def test_a_typed_in_sheet_has_no_budget_and_starts_unhurt(table, owner):
    wizard = Wizard(owner, "d100", "paper")
    wizard.send(name="Giant", **dict.fromkeys(SCORES, "30"))
    wizard.send(athletics="65%")
    stats = wizard.finish().stats
    assert stats["stat"]["damage_modifier"]["value"] == "+1d12"
    assert stats["stat"]["standard:athletics"]["value"] == 65
    assert all(place["current"] == place["maximum"] for place in stats["places"])


@pytest.mark.parametrize("game", ["d100", "weird-century", "mva"])
def test_a_random_npc_goes_to_the_library_and_to_the_party(table, gm, owner, game):
    query = f"?npc=1&party={table.party.pk}"
    assert Wizard(owner, game, "random", query).page.status_code == 404
    Wizard(gm, game, "random", query)
    assert {(npc.party, npc.hidden) for npc in table.gm.characters.all()} == {
        (None, True),
        (table.party, True),
    }


def test_a_draft_outlives_its_makers_place_in_the_party(table, fellow):
    wizard = Wizard(fellow, "mva", "paper", f"?party={table.party.pk}")
    table.party.memberships.filter(user=table.fellow).delete()
    wizard.send(name="Late")
    assert wizard.finish().party is None


def test_a_save_counts_whatever_step_is_open_unless_it_was_overtaken(table, owner):
    wizard = Wizard(owner, "mva")
    draft = Draft.objects.get()
    owner.get(wizard.url, {"step": "gear"})
    for name, at in (("Newer", 1_000_500), ("Overtaken", 1_000_000)):
        owner.submit("save_draft", draft.pk, step="concept", name=name, at=at)
    assert (fresh(draft).answers["name"], fresh(draft).step) == ("Newer", "gear")


def test_a_starting_weapon_finds_its_ability_and_unspent_points_are_pointed_out(table, owner):
    wizard = Wizard(owner, "weird-century")
    wizard.send(name="Keen", profession="Sharpshooter")
    wizard.send()
    wizard.send(level_sharpshooter_ranged_weapon="18")
    assert "points still to spend: Class points: 31 Free points: 20" in wizard.send()
    links = re.findall(r'href="\?step=(\w+)">(\w+ points)', wizard.page.text)
    assert links == [("class", "Class points"), ("free", "Free points")]
    wizard.send(weapon="Long rifle", gear="50 ft rope\n2 flasks")
    made = wizard.finish()
    assert made.stats["attacks"][0]["skill"]["text"] == "18"
    assert [(row["name"], row["quantity"]) for row in made.sheet["gear"]] == [
        ("50 ft rope", 1),
        ("flasks", 2),
    ]
