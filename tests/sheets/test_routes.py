"""Every route, as each kind of person. A route that is missing from ALLOWED fails the suite."""

from copy import deepcopy
from itertools import product

import pytest
from django.contrib.messages import ERROR, get_messages
from django.core import signing
from django.db import transaction
from django.urls import URLResolver, get_resolver, reverse

from sheets.models import Draft, Stash, Upload
from sheets.models.parties import new_token
from sheets.services import images, notes, portraits
from tests.conftest import apply, fresh
from tests.sheets.conftest import Visitor, refusal_of, waiting_for
from tests.sheets.test_homebrew import FILE as HOMEBREW
from tests.sheets.test_homebrew import upload_of
from tests.sheets.test_portraits import picture

ROLES = ("owner", "gm", "fellow", "outsider", "visitor")
ANYONE, USERS, MEMBERS, EDITORS = ROLES, ROLES[:4], ROLES[:3], ROLES[:2]
OWNER, GM = ("owner",), ("gm",)


def routes(who, methods, names):
    return dict.fromkeys(names.split(), (who, methods.split()))


def within(namespace, **groups):
    return {
        f"{namespace}:{name}": rule for group in groups.values() for name, rule in group.items()
    }


ALLOWED = {
    **routes(ANYONE, "GET", "home health manifest blank service_worker offline"),
    **routes(ANYONE, "GET POST", "sign_up login password_reset password_reset_confirm join"),
    **routes(
        USERS, "GET POST", "account password_change delete_account new_character new_party import"
    ),
    **routes(USERS, "GET", "export_own waiting waiting_stream"),
    **routes(USERS, "POST", "logout sample_party confirm_import"),
    **routes(OWNER, "GET POST", "draft"),
    **routes(OWNER, "POST", "save_draft discard_draft"),
    **within(
        "character",
        card=routes(MEMBERS, "GET", "portrait"),
        reading=routes(
            EDITORS,
            "GET",
            "page changes stream detail pdf stat_block history outcome targets manoeuvres export",
        ),
        following=routes(EDITORS, "GET", "open_offers"),
        dialogs=routes(EDITORS, "GET POST", "do offer answer change_portrait"),
        writing=routes(EDITORS, "POST", "set preview choose undo decline withdraw_prompt"),
        keeping=routes(GM, "POST", "save_to_library"),
        giving=routes(EDITORS, "GET POST", "give"),
        sharing=routes(OWNER, "GET POST", "share delete"),
        owning=routes(OWNER, "POST", "copy archive restore withdraw"),
    ),
    **within(
        "shared", all=routes(ANYONE, "GET", "page changes stream detail portrait pdf stat_block")
    ),
    **within("display", all=routes(ANYONE, "GET", "page changes stream log portrait")),
    **within(
        "party",
        watching=routes(MEMBERS, "GET", "page changes stream log"),
        in_common=routes(MEMBERS, "GET", "stash journal journal_entry"),
        taking=routes(MEMBERS, "GET POST", "take"),
        stocking=routes(GM, "GET POST", "stock"),
        authors=routes(EDITORS, "GET POST", "write_journal delete_journal"),
        leaving=routes(MEMBERS, "POST", "leave"),
        contesting=routes(EDITORS, "POST", "undo_contest"),
        finding=routes(GM, "GET", "find_npcs"),
        preparing=routes(GM, "GET POST", "prepare edit_prepared"),
        prepared=routes(GM, "POST", "start_prepared delete_prepared"),
        house=routes(MEMBERS, "GET", "homebrew"),
        brewing=routes(GM, "GET POST", "new_homebrew edit_homebrew house_rules import_homebrew"),
        exporting=routes(GM, "GET", "export_homebrew"),
        unbrewing=routes(GM, "POST", "delete_homebrew"),
        bringing=routes(OWNER, "POST", "bring"),
        reading=routes(GM, "GET", "former members invite pdf export"),
        previewing=routes(GM, "GET POST", "outcome compare"),
        asking_first=routes(GM, "GET POST", "member delete delete_npcs"),
        dismissing=routes(GM, "POST", "dismiss recall"),
        dialogs=routes(GM, "GET POST", "act rolls oppose enter initiative npcs settings"),
        writing=routes(
            GM, "POST", "undo drop_contest set choose step change_npcs links archive readmit"
        ),
    ),
}


def walk(patterns, prefix="", parameters=()):
    for pattern in patterns:
        taken = (*parameters, *pattern.pattern.converters)
        if not isinstance(pattern, URLResolver):
            yield f"{prefix}{pattern.name}", taken
        elif pattern.namespace != "admin":
            yield from walk(
                pattern.url_patterns,
                f"{pattern.namespace}:" if pattern.namespace else prefix,
                taken,
            )


ROUTES = dict(walk(get_resolver().url_patterns))


def test_every_route_has_a_rule():
    assert ROUTES.keys() == ALLOWED.keys()


@pytest.fixture
def sent(table, dice):
    """For each route that writes, the rows that its address names, and a form that it accepts."""
    party, asha, gm = table.party, table.asha, Visitor(table.gm)
    foe, spare = table.npc("Foe"), table.npc("Spare", placed=False)
    gm.run(party, "change_npcs", [foe], change="reveal")
    gm.run(party, "enter", [table.corin])
    gm.do(asha, "attack", row="r1", target=foe.pk)
    gm.run(party, "rolls", [asha], skill="Brawn", how="ask")
    gm.run(party, "act", [asha], action="award_experience")
    apply(portraits.change, asha, images.prepare(picture()), by=table.owner)
    plan = {"name": "AMBUSH", "notes": "TACTICS", str(spare.pk): 2}
    gm.intend(reverse("party:prepare", args=[party.pk]), plan)
    gm.submit("party:new_homebrew", party.pk, "mva", "special", name="HOUSEMADE")
    request = waiting_for(asha, "Roll Brawn · Standard")
    gm.run(party, "stock", name="Silver", among="money", amount=8)
    [silver] = Stash.contents_of(party).rows
    clash = {"author": table.gm, "text": "Other"}
    ids = {
        "character": {
            "entry_id": asha.entries.first().pk,
            "clash_id": asha.clashes.create(path="culture", **clash).pk,
            "prompt_id": request.pk,
        },
        "character:offer": {"entry_id": request.cause_id},
        "character:save_to_library": {"character_id": foe.pk},
        "party": {
            "homebrew_id": party.homebrew.get().pk,
            "kind": "special",
            "prepared_id": party.prepared_encounters.get().pk,
            "entry_id": party.entries.filter(kind="batch").first().pk,
            "clash_id": notes.note_on(None, party).clashes.create(path="gm_notes", **clash).pk,
            "page_id": party.journal.create(author=table.owner, title="Day one").pk,
            "contest_id": party.contests.get().pk,
        },
    }
    sides = {"first_who": asha.pk, "second_who": foe.pk, "first_skill": "Brawn"}
    forms = {
        "character:offer": {"label": request.choices[0].label},
        "character:answer": {"offer": request.choices[0].label},
        "character:set": {"path": "culture", "value": "Islander"},
        "party:act": {"who": asha.pk},
        "party:rolls": {"who": asha.pk, "skill": "Brawn"},
        "party:oppose": sides | {"second_skill": "Brawn"},
        "party:enter": {"who": asha.pk},
        "party:initiative": {"roll": "yes"},
        "party:npcs": {str(spare.pk): 1},
        "party:prepare": plan,
        "party:edit_prepared": plan | {"revision": 1},
        "party:new_homebrew": {"name": "Gills"},
        "party:edit_homebrew": {"name": "Gills", "revision": 1},
        "party:house_rules": {"house_rules": "No elves."},
        "party:import_homebrew": {"file": upload_of(HOMEBREW)},
        "party:step": {"step": "next"},
        "party:change_npcs": {"who": foe.pk, "change": "hide"},
        "party:delete_npcs": {"count": 0},
        "character:give": {"among": "money", "row": "r1", "to": "stash"},
        "party:stock": {"name": "Gem"},
        "party:take": {
            "row": silver.id,
            "amount": 8,
            "to": "split",
            "who": [asha.pk, table.corin.pk],
        },
        "party:write_journal": {"title": "Day two", "date": "2026-01-02"},
        "party:set": {"value": "A plot"},
    }
    return ids, forms


@pytest.fixture
def address(table, sent):
    party, asha = fresh(table.party), fresh(table.asha)
    asha.share_token, party.display_token = new_token(), new_token()
    asha.save()
    party.save()
    table.party.refresh_from_db()
    note = signing.dumps([table.fellow.pk, False, []], salt=f"{party.invite_token}:{table.gm.pk}")
    tokens = {
        "shared": asha.share_token,
        "display": party.display_token,
        "join": party.invite_token,
        "party": note,
        "party:recall": signing.dumps(str(asha.pk), salt=f"dismissed:{party.pk}:{table.gm.pk}"),
    }
    values = {
        "character_id": asha.pk,
        "party_id": party.pk,
        "member_id": party.memberships.get(user=table.fellow).pk,
        "draft_id": Draft.objects.create(owner=table.owner, game="mva", mode="paper").pk,
        "upload_id": Upload(owner=table.owner).pk,
        "game": "mva",
        "uidb64": "MQ",
    }

    def of(name):
        namespace, ids = name.partition(":")[0], sent[0]
        known = values | ids.get(namespace, {}) | ids.get(name, {})
        known["token"] = tokens.get(name) or tokens.get(namespace, "none")
        path = reverse(name, kwargs={key: known[key] for key in ROUTES[name]})
        return f"{path}?action=rest&keep=stored"

    return of


def refusal_in(response):
    """An intent is refused in its answer, and an ordinary form in a message on the next page."""
    errors = [str(each) for each in get_messages(response.wsgi_request) if each.level == ERROR]
    return refusal_of(response) if response.get("Tableside-Revision") else "".join(errors)


# These are reached, but must refuse: nothing was uploaded, a party cannot lose its only GM, and
# only what is archived can be deleted.
REFUSED = {
    "confirm_import": USERS,
    "party:leave": GM,
    "party:delete": GM,
    "character:delete": OWNER,
}
AREAS = {name: name.partition(":")[0] if ":" in name else "site" for name in ALLOWED}


@pytest.mark.slow
@pytest.mark.parametrize("area", sorted(set(AREAS.values())))
def test_who_may_use(area, table, address, sent):
    names = [name for name in ALLOWED if AREAS[name] == area]
    clients = {role: Visitor(getattr(table, role, None)) for role in ROLES}
    cookies = {role: client.cookies for role, client in clients.items()}
    for name, role in product(names, ROLES):
        for method in ALLOWED[name][1]:
            form = {"game": "mva", "way": "paper", "username": "nobody", "password": "wrong"}
            with transaction.atomic():
                client = clients[role]
                client.cookies = deepcopy(cookies[role])  # as they were before any logout
                send = client.get if method == "GET" else client.post
                response = send(
                    address(name),
                    form | sent[1].get(name, {}) if method == "POST" else None,
                    headers={"Idempotency-Key": "k"},
                )
                transaction.set_rollback(True)
            check_answer(response, name, role, method)


def check_answer(response, name, role, method):
    case = (name, role, method)
    to_login = response.get("Location", "").startswith("/accounts/login/?next=")
    if role in ALLOWED[name][0]:
        assert response.status_code < 400, case
        assert not to_login, case
        refused = method == "POST" and role in REFUSED.get(name, ())
        assert bool(refusal_in(response)) == refused, case
    elif role == "visitor":
        assert to_login, case
    else:
        assert response.status_code == 404, case


@pytest.mark.parametrize("role", ROLES)
def test_the_admin_is_closed_to_everyone_but_the_host(role, table):
    response = Visitor(getattr(table, role, None)).get("/admin/sheets/character/")
    assert response["Location"].endswith("/login/?next=/admin/sheets/character/")


def test_open_sheets_can_be_read_by_fellow_players_but_not_changed(table, fellow):
    table.party.sheets_open = True
    table.party.save()
    page = fellow.at(table.asha, "page")
    assert "Caravan guard" in page.text
    assert "data-send" not in page.text
    assert "data-set" not in page.text
    assert fellow.do(table.asha, "damage", location="head").status_code == 404
    assert fellow.at(table.asha, "history").status_code == 404
    assert fellow.at(table.npc(), "page").status_code == 404
    assert Visitor(table.outsider).at(table.asha, "page").status_code == 404
