"""Every route, as each kind of person. A route that is missing from ALLOWED fails the suite."""

import pytest
from django.core import signing
from django.db import transaction
from django.urls import URLResolver, get_resolver, reverse

from sheets.models import Draft, Upload
from sheets.models.parties import new_token
from sheets.services import images, portraits
from tests.sheets.conftest import Visitor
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
    **routes(ANYONE, "GET", "home health manifest blank"),
    **routes(ANYONE, "GET POST", "sign_up login password_reset password_reset_confirm join"),
    **routes(
        USERS, "GET POST", "account password_change delete_account new_character new_party import"
    ),
    **routes(USERS, "GET", "export_own"),
    **routes(USERS, "POST", "logout sample_party confirm_import"),
    **routes(OWNER, "GET POST", "draft"),
    **routes(OWNER, "POST", "save_draft discard_draft"),
    **within(
        "character",
        card=routes(MEMBERS, "GET", "portrait"),
        reading=routes(
            EDITORS, "GET", "page changes stream detail pdf stat_block history foresee export"
        ),
        dialogs=routes(EDITORS, "GET POST", "do offer change_portrait"),
        writing=routes(EDITORS, "POST", "set preview choose undo decline"),
        sharing=routes(OWNER, "GET POST", "share"),
        owning=routes(OWNER, "POST", "copy archive restore withdraw"),
    ),
    **within(
        "shared", all=routes(ANYONE, "GET", "page changes stream detail portrait pdf stat_block")
    ),
    **within("display", all=routes(ANYONE, "GET", "page changes stream log portrait")),
    **within(
        "party",
        watching=routes(MEMBERS, "GET", "page changes stream log"),
        leaving=routes(MEMBERS, "POST", "leave"),
        bringing=routes(OWNER, "POST", "bring"),
        reading=routes(GM, "GET", "foresee compare members invite pdf export"),
        dialogs=routes(GM, "GET POST", "act rolls oppose enter initiative npcs settings"),
        writing=routes(GM, "POST", "undo set choose step change_npcs links archive member readmit"),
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
def address(table):
    party, asha = table.party, table.asha
    entry = portraits.change(asha, table.owner, images.prepare(picture()))
    asha.share_token, party.display_token = new_token(), new_token()
    asha.save()
    party.save()
    note = signing.dumps([table.fellow.pk, False, []], salt=f"{party.invite_token}:{table.gm.pk}")
    tokens = {
        "shared": asha.share_token,
        "display": party.display_token,
        "join": party.invite_token,
        "party": note,
    }
    values = {
        "character_id": asha.pk,
        "party_id": party.pk,
        "entry_id": entry.pk,
        "clash_id": 1,
        "member_id": party.memberships.get(user=table.fellow).pk,
        "draft_id": Draft.objects.create(owner=table.owner, game="mva", mode="paper").pk,
        "upload_id": Upload(owner=table.owner).pk,
        "game": "mva",
        "uidb64": "MQ",
    }

    def of(name):
        known = values | {"token": tokens.get(name.partition(":")[0], "none")}
        return reverse(name, kwargs={key: known[key] for key in ROUTES[name]}) + "?action=rest"

    return of


@pytest.mark.parametrize("name", ALLOWED)
def test_who_may_use(name, table, address):
    allowed, methods = ALLOWED[name]
    form = {"game": "mva", "way": "paper", "username": "nobody", "password": "wrong"}
    for role, method in ((role, method) for role in ROLES for method in methods):
        with transaction.atomic():
            client = Visitor(getattr(table, role, None))
            send = client.get if method == "GET" else client.post
            response = send(
                address(name), form if method == "POST" else None, headers={"Idempotency-Key": "k"}
            )
            transaction.set_rollback(True)
        to_login = response.get("Location", "").startswith("/accounts/login/?next=")
        if role in allowed:
            assert response.status_code < 400, (role, method)
            assert not to_login, (role, method)
        elif role == "visitor":
            assert to_login, method
        else:
            assert response.status_code == 404, (role, method)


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
