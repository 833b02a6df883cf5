"""A draft's life: what changes around it, its limits, and its address once it is finished."""

import pytest
from django.urls import reverse

from sheets.models import Character, Draft, Party
from tests.conftest import fresh
from tests.sheets.conftest import text_of
from tests.sheets.test_creation import SCORES, Wizard


def at_the_last_step(client, party):
    wizard = Wizard(client, "d100", query=f"?party={party.pk}")
    wizard.send(name="Hal")
    for _ in range(10):
        if wizard.page.context["step"].key != "gear":
            wizard.send(culture="Civilized")
    assert wizard.page.context["step"].key == "gear"
    return wizard


def set_options(party, **options):
    Party.objects.filter(pk=party.pk).update(options={"d100": options})


def test_a_new_method_sends_finish_back_to_the_scores_and_says_why(table, owner):
    wizard = at_the_last_step(owner, table.party)
    set_options(table.party, generation="points")
    assert "Generation method is now Points" in wizard.send(gear="Rope")
    assert wizard.page.context["step"].key == "scores"
    wizard.send(bought_STR="14")
    made = wizard.finish()
    assert (made.sheet["characteristics"]["STR"], made.sheet["gear"][0]["name"]) == (14, "Rope")


def test_a_new_method_is_noticed_when_the_draft_is_opened(table, owner):
    wizard = at_the_last_step(owner, table.party)
    set_options(table.party, generation="points")
    page = owner.get(wizard.url, follow=True)
    assert page.context["step"].key == "scores"
    assert "Generation method is now Points" in text_of(page)


def test_scores_that_were_never_shown_do_not_reach_the_sheet(table, owner):
    """As in a draft of the first release, which does not know the options that it was shown."""
    wizard = at_the_last_step(owner, table.party)
    Draft.objects.update(options=None)
    set_options(table.party, generation="points")
    assert "this step has changed, or was skipped" in wizard.send()
    assert wizard.page.context["step"].key == "scores"


def test_a_draft_of_the_first_release_opens_and_finishes(table, owner):
    rolls = {key: [3, 3] if key in ("SIZ", "INT") else [3, 3, 3] for key in SCORES}
    answers = {"name": "Halfway Hal", "tier": "ordinary", "method": "roll"}
    wizard = Wizard(owner, "d100")
    Draft.objects.update(step="scores", answers=answers, rolls=rolls, options=None)
    wizard.page = owner.get(wizard.url)
    wizard.send()
    wizard.send(culture="Civilized")
    scores = wizard.finish().sheet["characteristics"]
    assert scores == dict.fromkeys(SCORES, 9) | {"SIZ": 12, "INT": 12}


def test_every_step_has_its_own_address_even_when_refused(table, owner):
    wizard = Wizard(owner, "mva")
    assert wizard.page.redirect_chain == [(f"{wizard.url}?step=concept", 302)]
    assert "Name cannot be empty" in wizard.send()
    ((refused, _),) = wizard.page.redirect_chain
    owner.submit("save_draft", Draft.objects.get().pk, step="concept", name="Mended")
    reloaded = owner.get(refused)
    assert reloaded.context["form"]["name"].value() == "Mended"
    assert "cannot be empty" not in text_of(reloaded)


@pytest.mark.parametrize("query", ["", "?npc=1"])
def test_a_finished_drafts_address_leads_its_owner_to_the_character(table, owner, gm, query):
    wizard = Wizard(owner, "mva", "paper", query)
    draft = Draft.objects.get()
    wizard.send(name="Once")
    sheet = Character.objects.get(name="Once").get_absolute_url()
    assert owner.get(wizard.url).url == sheet
    assert owner.post(wizard.url, {"step": "scores", "name": "Once"}).url == sheet
    assert owner.post(reverse("discard_draft", args=[draft.pk])).url == sheet
    assert Character.objects.filter(name="Once").count() == 1
    assert gm.get(wizard.url).status_code == 404


def test_a_draft_is_finished_outside_an_archived_party_and_says_so(table, owner):
    set_options(table.party, generation="points")
    wizard = at_the_last_step(owner, table.party)
    Party.objects.update(archived=True)
    assert "The party is archived" in text_of(owner.get(wizard.url))
    assert "The party is archived" in wizard.send()
    made = Character.objects.get(name="Hal")
    assert (made.party, made.origin["method"]) == (None, "Points")
    random = Wizard(owner, "mva", "random", f"?party={table.party.pk}")
    assert "The party is archived" in text_of(random.page)


def test_a_draft_whose_maker_has_left_the_party_says_so(table, fellow):
    wizard = Wizard(fellow, "mva", "paper", f"?party={table.party.pk}")
    table.party.memberships.filter(user=table.fellow).delete()
    assert "You are no longer in the party" in wizard.send(name="Late")


def test_a_full_party_refuses_finish_and_loses_nothing(table, owner, monkeypatch):
    query = f"?party={table.party.pk}"
    wizard = Wizard(owner, "mva", "paper", query)
    monkeypatch.setattr(Party, "MAX_CHARACTERS", 4)
    assert "at most 4 characters" in wizard.send(name="Fifth")
    assert "at most 4 characters" in text_of(Wizard(owner, "mva", "random", query).page)
    assert Draft.objects.get().answers["name"] == "Fifth"


def test_text_far_past_its_limit_is_refused_and_the_rest_is_kept(table, owner):
    wizard = Wizard(owner, "mva")
    draft = Draft.objects.get()
    assert "at most 120 characters, not 121" in wizard.send(name="x" * 121)
    saved = owner.submit("save_draft", draft.pk, step="concept", name="y" * 200_000, age="30")
    assert saved.status_code == 422
    assert saved.text == "Name was not saved: it can have at most 120 characters, not 200,000."
    assert "Age was not saved" in wizard.send(name="Wren", age="9" * 200_000)
    assert wizard.page.context["step"].key == "concept"
    assert fresh(draft).answers == {"name": "Wren", "age": "30"}


def test_an_account_holds_100_drafts(table, owner):
    Draft.objects.bulk_create(
        Draft(owner=table.owner, game="mva", mode="guided") for _ in range(99)
    )
    Wizard(owner, "mva")
    assert "at most 100 unfinished characters" in text_of(Wizard(owner, "mva").page)
    assert "Take a hit" in text_of(Wizard(owner, "mva", "random").page)
    owner.submit("discard_draft", Draft.objects.first().pk)
    assert Wizard(owner, "mva").page.context["step"].key == "concept"
    assert Draft.objects.count() == Draft.objects.filter(discarded=False).count() == 100


def test_typing_in_a_discarded_draft_saves_it_from_housekeeping(table, owner):
    Wizard(owner, "mva")
    draft = Draft.objects.get()
    owner.submit("discard_draft", draft.pk)
    owner.submit("save_draft", draft.pk, step="concept", name="Wanted")
    assert not fresh(draft).discarded
