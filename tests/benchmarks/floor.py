"""The least that a logged-in, locked, logged save can cost. It is no part of the product."""

from django.db import transaction
from django.http import HttpResponse
from django.urls import path

from config import urls
from sheets.models import Draft, Entry


@transaction.atomic
def floor(request, row_id):
    row = Draft.objects.select_for_update().get(pk=row_id)
    row.answers["count"] = row.answers.get("count", 0) + 1
    row.save(update_fields=["answers"])
    Entry.objects.create(actor=request.user, text="Counted.")
    return HttpResponse(status=204)


urlpatterns = [*urls.urlpatterns, path("floor/<uuid:row_id>/", floor)]
