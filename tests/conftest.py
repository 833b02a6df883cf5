import gc
import os
from dataclasses import dataclass
from pathlib import Path

import pytest
from django.db.models.signals import post_migrate

from rules.core.dice import Dice
from sheets.live.handler import PooledHandler
from sheets.models import Character, Party, User
from sheets.services import actions, characters, commands, parties
from sheets.services.samples import sample_party

FIXTURES = Path(__file__).parent / "fixtures"
PASSWORD = "a long enough password"


def give_room(function):
    """Make the calls under `function` share one large chunk of Python's stack.

    CPython maps its frames in chunks of 16 KB, and unmaps each on returning from it. Nested
    templates cross a chunk's edge so often that this took a fifth of their tests' time. A frame
    just over a power of two in size gets a chunk twice as large, with the other half to spare.
    """
    function.__code__ = function.__code__.replace(co_stacksize=2**15)


def pytest_configure():
    give_room(pytest.CallInfo.from_call.__func__)  # which runs each collector, fixture and test
    give_room(PooledHandler.respond_on_thread)
    # Tableside grants none of Django's permissions, which would be remade after each browser test.
    post_migrate.disconnect(dispatch_uid="django.contrib.auth.management.create_permissions")


def pytest_collection_finish():
    """Spare the collector all that has been loaded, and most of what a request soon frees."""
    gc.freeze()
    gc.set_threshold(100_000)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI") == "true":
        report.outcome = "failed"
        report.longrepr = f"Nothing may be skipped in CI. {report.longrepr[-1]}"
    return report


@dataclass
class Table:
    """The sample party. `owner` plays Asha (d100), Odile (Weird Century) and Jorun (MVA)."""

    party: Party
    gm: User
    owner: User
    fellow: User
    outsider: User
    asha: Character
    corin: Character
    odile: Character
    jorun: Character

    def npc(self, name="Bandit", placed=True, **changed):
        sheet = self.asha.sheet | {"damage": {}, "armour": {}} | changed
        npc = Character(owner=self.gm, game="d100", version=1, name=name, sheet=sheet, is_npc=True)
        return apply(characters.add, [npc], self.party if placed else None)[0]

    def second_gm(self):
        user = account("second")
        parties.join(self.party, user)
        apply(parties.set_gm, self.party, user, True)
        return user


def apply(service, *args, by=None, **kwargs):
    """Run a service as a command of its own, with no check of access."""
    with commands.unchecked(by) as changes:
        return service(changes, *args, **kwargs)


def perform(character, by, action, **inputs):
    apply(actions.perform, character, actions.ActionCall(action, inputs), by=by)


def account(name):
    return User.objects.create_user(name, password=PASSWORD)


def fresh(model):
    return type(model).objects.get(pk=model.pk)


@pytest.fixture
def table(db):
    gm, owner, fellow, outsider = map(account, ("gm", "owner", "fellow", "outsider"))
    party, made = sample_party(gm, lambda name: fellow if name.startswith("Corin") else owner)
    return Table(party, gm, owner, fellow, outsider, *made)


class Script(Dice):
    """Dice that fall as a test says, and then in the middle of their range."""

    def __init__(self):
        self.faces = []

    def die(self, sides):
        return self.faces.pop(0) if self.faces else (sides + 1) // 2


@pytest.fixture
def dice(monkeypatch):
    """The list of faces that the server will roll next."""
    script = Script()
    monkeypatch.setattr(actions, "server_dice", lambda: script)
    return script.faces
