import html
import re
import uuid

import pytest
from django.core.cache import cache
from django.test import Client
from django.urls import reverse


def text_of(response):
    return " ".join(html.unescape(re.sub("<[^>]+>", " ", response.text)).split())


def refusal_of(response):
    found = re.search(r'id="refusal"[^>]*>(.*?)</p>', response.text, re.S)
    return found and html.unescape(found[1]).strip()


def topics_told(messages):
    return [topic for message in messages if message["subject"] for topic in message["topics"]]


def offers_for(character):
    return [offer.label for prompt in character.prompts.waiting() for offer in prompt.choices]


def waiting_for(character, label):
    prompts = character.prompts.waiting().reverse()
    found = [each for each in prompts if label in [offer.label for offer in each.choices]]
    assert found, f"{label} is not among {offers_for(character)}"
    return found[0]


class Visitor(Client):
    """Sends what the browser's scripts send."""

    def __init__(self, user=None):
        super().__init__()
        if user:
            self.force_login(user)

    def intend(self, url, values=None, key=None, view="sheet", **headers):
        headers |= {"Idempotency-Key": key or uuid.uuid4().hex, "Tableside-View": view}
        return self.post(url, values or {}, headers=headers | {"HX-Request": "true"})

    def at(self, character, name, *args, **values):
        return self.get(reverse(f"character:{name}", args=[character.pk, *args]), values)

    def do(self, character, action, key=None, **values):
        return self.intend(
            reverse("character:do", args=[character.pk]), {"action": action, **values}, key
        )

    def set(self, character, path, value, **values):
        return self.intend(
            reverse("character:set", args=[character.pk]), {"path": path, "value": value, **values}
        )

    def take(self, character, label, key=None, **values):
        """Answer the latest waiting prompt that has this offer."""
        prompt = waiting_for(character, label)
        url = reverse("character:answer", args=[character.pk, prompt.pk])
        return self.intend(url, {"offer": label, **values}, key)

    def undo(self, entry):
        kind, subject = (
            ("character", entry.character_id) if entry.character_id else ("party", entry.party_id)
        )
        return self.intend(reverse(f"{kind}:undo", args=[subject, entry.pk]), view="")

    def see(self, party, name, **values):
        return self.get(reverse(f"party:{name}", args=[party.pk]), values)

    def run(self, party, name, /, who=(), **values):
        values["who"] = ",".join(str(each.pk) for each in who)
        return self.intend(reverse(f"party:{name}", args=[party.pk]), values, view="party")

    def submit(self, name, /, *args, **values):
        return self.post(reverse(name, args=args), values, follow=True)


@pytest.fixture(autouse=True)
def forget_rate_limits():
    cache.clear()


@pytest.fixture
def owner(table):
    return Visitor(table.owner)


@pytest.fixture
def gm(table):
    return Visitor(table.gm)


@pytest.fixture
def fellow(table):
    return Visitor(table.fellow)
