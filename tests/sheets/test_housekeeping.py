import threading
from datetime import timedelta

from django.contrib.sessions.models import Session
from django.utils import timezone

from sheets.hosting import housekeeping
from sheets.models import Draft, Receipt, Upload
from tests.conftest import account


def test_only_what_has_outlived_its_use_is_deleted(db, monkeypatch):
    monkeypatch.setattr(housekeeping, "ROWS_AT_A_TIME", 1)
    user = account("user")
    for key, hours in (("old", -1), ("older", -2), ("new", 1)):
        end = timezone.now() + timedelta(hours=hours)
        Session.objects.create(session_key=key, expire_date=end)
        Receipt.objects.create(user=user, key=key, created=end - Receipt.KEPT)
        Upload.objects.create(owner=user, content=key.encode(), created=end - Upload.KEPT)
    housekeeping.Housekeeper().tidy()
    assert Session.objects.get().session_key == Receipt.objects.get().key == "new"
    assert bytes(Upload.objects.get().content) == b"new"


def test_a_discarded_draft_can_be_brought_back_for_a_whole_round(db):
    user = account("user")
    for step in ("gone", "undone", "late"):
        Draft.objects.create(owner=user, step=step, discarded=step != "late")
    housekeeper = housekeeping.Housekeeper()
    housekeeper.tidy()
    Draft.objects.filter(step="undone").update(discarded=False)
    Draft.objects.filter(step="late").update(discarded=True)
    housekeeper.tidy()
    assert {draft.step for draft in Draft.objects.all()} == {"undone", "late"}


def test_rounds_go_on_after_one_fails(monkeypatch, caplog):
    rounds = threading.Semaphore(0)
    intervals = iter([timedelta(0), timedelta(0), timedelta(days=1)])
    monkeypatch.setattr(housekeeping.Housekeeper, "tidy", lambda self: 1 / 0)

    def disconnect():
        housekeeping.INTERVAL = next(intervals)
        rounds.release()

    monkeypatch.setattr(housekeeping, "INTERVAL", None)
    housekeeping.start(disconnect)
    assert [rounds.acquire(timeout=30) for _ in range(3)] == [True] * 3
    assert caplog.text.count("Housekeeping failed") == 3
