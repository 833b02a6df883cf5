import logging
import re
from datetime import timedelta

import pytest
from axes.models import AccessAttempt
from django.contrib.auth import get_user
from django.db.models import F
from django.urls import reverse

from config.logs import RedactingFormatter
from sheets.hosting.checks import check_mail
from sheets.models import User
from tests.conftest import PASSWORD, account, fresh
from tests.sheets.conftest import Visitor, text_of

pytestmark = pytest.mark.django_db


def sign_up(name):
    return Visitor().submit("sign_up", username=name, password1=PASSWORD, password2=PASSWORD)


def test_a_new_account_is_offered_three_ways_to_start():
    page = text_of(sign_up("newcomer"))
    for offer in ("Make a character", "Start a party", "Try a sample party"):
        assert offer in page


def test_by_invitation_only_the_first_account_needs_none(settings):
    settings.SIGNUP = "invite"
    assert [sign_up(name).status_code for name in ("host", "stranger")] == [200, 403]


def test_a_lockout_spares_the_rest_of_the_table(table):
    for _ in range(10):
        Visitor().submit("login", username="owner", password="guess")
    assert "Too many tries" in text_of(
        Visitor().submit("login", username="owner", password=PASSWORD)
    )
    assert "Welcome back" in text_of(
        Visitor().submit("login", username="fellow", password=PASSWORD)
    )


def log_in(name, password=PASSWORD):
    """The name of whoever is logged in afterwards."""
    visitor = Visitor()
    visitor.submit("login", username=name, password=password)
    return get_user(visitor).username


@pytest.mark.parametrize(
    ("name", "other"), [("Sam", "sAM"), ("Élodie", "élodie"), ("ИВАН", "иван")]
)
def test_sign_up_and_login_both_ignore_letter_case(name, other):
    sign_up(name)
    assert "already exists" in text_of(sign_up(other))
    assert [log_in(name), log_in(other), log_in(other, "guess")] == [name, name, ""]


def test_accounts_that_differ_only_in_case_each_log_in():
    account("Sam")
    account("sam")
    assert [log_in(name) for name in ("Sam", "sam", "SAM")] == ["Sam", "sam", ""]


def test_a_lockout_counts_every_spelling_and_ends_on_time():
    def wait(minutes):
        AccessAttempt.objects.update(attempt_time=F("attempt_time") - timedelta(minutes=minutes))

    account("Sam")
    for name in ("sam", "SAM") * 5:
        log_in(name, "guess")
    wait(14)
    assert [log_in("Sam"), log_in("Sam", "guess")] == ["", ""]
    wait(2)
    assert log_in("Sam") == "Sam"


@pytest.mark.parametrize("mail", [False, True])
def test_the_account_page_asks_for_an_address_only_where_mail_is_sent(table, owner, settings, mail):
    settings.MAIL_IS_SET_UP = mail
    User.objects.update(email="old@example.org")
    page = owner.submit("account", paper="letter", email="new@example.org").text
    assert ('name="email"' in page) == mail
    assert 'value="letter" selected' in page
    assert fresh(table.owner).email == ("new@example.org" if mail else "old@example.org")


def test_rate_limits_name_themselves(table, owner, settings):
    settings.RATE_LIMITS = dict.fromkeys(settings.RATE_LIMITS, 1)
    attempts = {
        "sign-ups": lambda n: sign_up(f"user{n}"),
        "imports": lambda n: owner.submit("import", text="{}"),
        "PDFs": lambda n: owner.at(table.jorun, "pdf"),
    }
    for what, attempt in attempts.items():
        first, second = attempt(1), attempt(2)
        assert (first.status_code, second.status_code) == (200, 429)
        assert f"1 {what} an hour" in text_of(second)
    assert [owner.get("/blank/mva.pdf").status_code for _ in "12"] == [200, 200]


def test_changing_a_password_logs_other_devices_out(table, owner):
    other, new = Visitor(table.owner), "another long password"
    owner.submit("password_change", old_password=PASSWORD, new_password1=new, new_password2=new)
    assert [get_user(each).is_authenticated for each in (owner, other)] == [True, False]


def test_a_password_is_reset_by_mail_where_mail_is_set_up(table, settings, mailoutbox):
    assert "tableside changepassword" in text_of(Visitor().get(reverse("password_reset")))
    settings.MAIL_IS_SET_UP = True
    assert [error.id for error in check_mail()] == ["tableside.E001"]
    settings.PUBLIC_URL = "https://sheets.example.org"
    User.objects.filter(username="owner").update(email="owner@example.org")
    visitor, new = Visitor(), "another long password"
    visitor.submit("password_reset", email="owner@example.org")
    form = visitor.get(re.search(r"https://sheets\.example\.org(\S+)", mailoutbox[0].body)[1])[
        "Location"
    ]
    visitor.post(form, {"new_password1": new, "new_password2": new})
    assert fresh(table.owner).check_password(new)


@pytest.fixture
def host():
    return Visitor(User.objects.create_superuser("host"))


def test_the_host_can_change_ownership_but_not_a_sheet(table, host, owner):
    owner.set(table.asha, "private_notes", "Mine")
    url = reverse("admin:sheets_character_change", args=[table.asha.pk])
    assert 'name="sheet"' not in host.get(url).text
    host.post(url, {"owner": table.outsider.pk, "sheet": "{}", "name": "Taken"})
    asha = fresh(table.asha)
    assert (asha.owner, asha.name, asha.sheet, asha.notes.count()) == (
        table.outsider,
        "Asha Varr",
        table.asha.sheet,
        0,
    )


def test_the_host_can_delete_an_account_that_has_played(table, host, gm):
    gm.do(table.asha, "tire")
    for page in ("user", "party", "character"):
        assert host.get(reverse(f"admin:sheets_{page}_changelist")).status_code == 200
    assert host.get(reverse("admin:sheets_party_change", args=[table.party.pk])).status_code == 200
    for user, warned in ((table.owner, False), (table.gm, True)):
        page = host.get(reverse("admin:sheets_user_delete", args=[user.pk]))
        assert ("stash and journal: The Lantern Company" in page.text) == warned
    host.post(reverse("admin:sheets_user_delete", args=[table.gm.pk]), {"post": "yes"})
    assert not User.objects.filter(username="gm").exists()
    assert fresh(table.asha).party is None


def test_pages_have_a_strict_policy_and_no_inline_script(table, gm):
    for page in (gm.at(table.asha, "page"), gm.see(table.party, "page"), gm.get("/nowhere/")):
        assert "default-src 'self'" in page["Content-Security-Policy"]
        assert "unsafe" not in page["Content-Security-Policy"]
        assert not re.search(r"<script(?![^>]* src=)|\son\w+=|hx-on|\sstyle=", page.text)


@pytest.mark.parametrize(
    "path",
    [
        "/join/SECRET/",
        "/shared/SECRET/pdf/",
        "/display/SECRET/",
        "/accounts/reset/MQ/SECRET/",
        "/login/?next=%2Fjoin%2FSECRET",
    ],
)
def test_logs_hold_no_link_tokens(path):
    line = RedactingFormatter().format(
        logging.makeLogRecord({"msg": "Not Found: %s, twice", "args": (path,)})
    )
    assert "SECRET" not in line
    assert re.fullmatch(r"Not Found: /\S+\[hidden\] twice", line)


def test_error_pages_are_our_own(table, owner, monkeypatch):
    assert "Nothing here" in text_of(owner.get("/nowhere/"))
    owner.handler.enforce_csrf_checks = True
    assert "That was refused" in text_of(owner.post(reverse("new_party")))
    owner.raise_request_exception = False
    monkeypatch.setattr("sheets.access.get_readable", lambda *_: 1 / 0)
    assert "A fumble" in text_of(owner.at(table.asha, "page"))
