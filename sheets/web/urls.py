from collections.abc import Callable
from functools import partial, wraps
from typing import Any

from django.contrib.auth import views as auth
from django.contrib.auth.decorators import login_not_required
from django.urls import URLPattern, include, path
from django.views.generic import TemplateView

from sheets.web.views import (
    accounts,
    characters,
    creation,
    dashboard,
    editing,
    encounter,
    errors,
    former,
    home,
    homebrew,
    journal,
    loot,
    members,
    npcs,
    offline,
    parties,
    playing,
    portraits,
    prepared,
    printing,
    prompts,
    sheet,
    table,
    transfer,
)


def by_link(patterns: list[URLPattern]) -> list[URLPattern]:
    """The same views for whoever holds a link, with no login. The originals still need one."""

    def public(view: Callable[..., Any]) -> Callable[..., Any]:
        return login_not_required(wraps(view)(partial(view)))

    return [path(str(each.pattern), public(each.callback), name=each.name) for each in patterns]


reading_a_sheet = [
    path("", sheet.page, name="page"),
    path("changes/", sheet.changes, name="changes"),
    path("stream/", sheet.stream, name="stream"),
    path("detail/", sheet.detail, name="detail"),
    path("portrait/", portraits.portrait, name="portrait"),
    path("pdf/", printing.character, name="pdf"),
    path("stat-block/", transfer.stat_block, name="stat_block"),
]
character = [
    *reading_a_sheet,
    path("history/", sheet.history, name="history"),
    path("set/", editing.set_field, name="set"),
    path("preview/", editing.preview, name="preview"),
    path("clashes/<int:clash_id>/", editing.choose, name="choose"),
    path("portrait/change/", portraits.change, name="change_portrait"),
    path("do/", playing.do, name="do"),
    path("foresee/", playing.preview, name="outcome"),
    path("targets/", playing.targets, name="targets"),
    path("manoeuvres/", playing.manoeuvres, name="manoeuvres"),
    path("prompts/<int:prompt_id>/", prompts.answer, name="answer"),
    path("prompts/<int:prompt_id>/withdraw/", prompts.withdraw, name="withdraw_prompt"),
    path("entries/<int:entry_id>/offer/", prompts.answer, name="offer"),
    path("entries/<int:entry_id>/open-offers/", prompts.open_offers, name="open_offers"),
    path("entries/<int:entry_id>/undo/", playing.undo, name="undo"),
    path("decline/", prompts.withdraw, name="decline"),
    path("save-to-library/", npcs.save_back, name="save_to_library"),
    path("give/", loot.give, name="give"),
    path("copy/", characters.copy, name="copy"),
    path("archive/", characters.archive, name="archive"),
    path("restore/", characters.restore, name="restore"),
    path("delete/", characters.delete, name="delete"),
    path("withdraw/", characters.withdraw, name="withdraw"),
    path("share/", characters.share, name="share"),
    path("export/", transfer.export_character, name="export"),
]

watching_a_party = [
    path("", dashboard.page, name="page"),
    path("changes/", dashboard.changes, name="changes"),
    path("stream/", dashboard.stream, name="stream"),
    path("log/", dashboard.log, name="log"),
]
party = [
    *watching_a_party,
    path("act/", table.act, name="act"),
    path("foresee/", table.preview, name="outcome"),
    path("rolls/", table.rolls, name="rolls"),
    path("compare/", table.compare, name="compare"),
    path("oppose/", table.oppose, name="oppose"),
    path("entries/<int:entry_id>/undo/", table.undo, name="undo"),
    path("contests/<int:contest_id>/undo/", prompts.undo_contest, name="undo_contest"),
    path("contests/<int:contest_id>/drop/", prompts.drop_contest, name="drop_contest"),
    path("set/", table.set_notes, name="set"),
    path("clashes/<int:clash_id>/", table.choose, name="choose"),
    path("encounter/enter/", encounter.enter, name="enter"),
    path("encounter/initiative/", encounter.initiative, name="initiative"),
    path("encounter/step/", encounter.step, name="step"),
    path("prepared/new/", prepared.edit, name="prepare"),
    path("prepared/<uuid:prepared_id>/", prepared.edit, name="edit_prepared"),
    path("prepared/<uuid:prepared_id>/start/", prepared.start, name="start_prepared"),
    path("prepared/<uuid:prepared_id>/delete/", prepared.delete, name="delete_prepared"),
    path("npcs/", npcs.add, name="npcs"),
    path("npcs/find/", npcs.find, name="find_npcs"),
    path("npcs/change/", npcs.change, name="change_npcs"),
    path("stash/", loot.stash, name="stash"),
    path("stash/add/", loot.stock, name="stock"),
    path("stash/take/", loot.take, name="take"),
    path("journal/", journal.page, name="journal"),
    path("journal/<uuid:page_id>/", journal.page, name="journal_entry"),
    path("journal/<uuid:page_id>/write/", journal.write, name="write_journal"),
    path("journal/<uuid:page_id>/delete/", journal.delete, name="delete_journal"),
    path("homebrew/", homebrew.page, name="homebrew"),
    path("homebrew/house-rules/", homebrew.house_rules, name="house_rules"),
    path("homebrew/export/", homebrew.export, name="export_homebrew"),
    path("homebrew/import/", homebrew.upload, name="import_homebrew"),
    path("homebrew/new/<slug:game>/<slug:kind>/", homebrew.new, name="new_homebrew"),
    path("homebrew/<uuid:homebrew_id>/", homebrew.edit, name="edit_homebrew"),
    path("homebrew/<uuid:homebrew_id>/delete/", homebrew.delete, name="delete_homebrew"),
    path("settings/", parties.settings, name="settings"),
    path("members/", members.page, name="members"),
    path("invite/", members.invite, name="invite"),
    path("links/", members.links, name="links"),
    path("archive/", parties.archive, name="archive"),
    path("members/<int:member_id>/", members.change, name="member"),
    path("delete/", parties.delete, name="delete"),
    path("former/", former.page, name="former"),
    path("former/npcs/delete/", former.delete_npcs, name="delete_npcs"),
    path("dismiss/<uuid:character_id>/", former.dismiss, name="dismiss"),
    path("recall/<token>/", former.recall, name="recall"),
    path("leave/", members.leave, name="leave"),
    path("readmit/<token>/", members.readmit, name="readmit"),
    path("bring/<uuid:character_id>/", characters.bring, name="bring"),
    path("pdf/", printing.party, name="pdf"),
    path("export/", transfer.export_party, name="export"),
]
display = by_link(
    [
        *watching_a_party,
        path("portraits/<uuid:character_id>/", portraits.portrait, name="portrait"),
    ]
)

account = [
    path("", accounts.preferences, name="account"),
    path("signup/", accounts.sign_up, name="sign_up"),
    path("login/", auth.LoginView.as_view(template_name="accounts/login.html"), name="login"),
    path("logout/", auth.LogoutView.as_view(), name="logout"),
    path("password/", accounts.PasswordChangeView.as_view(), name="password_change"),
    path(
        "forgotten/",
        login_not_required(accounts.PasswordResetView.as_view()),
        name="password_reset",
    ),
    path(
        "reset/<uidb64>/<token>/",
        accounts.PasswordResetConfirmView.as_view(),
        name="password_reset_confirm",
    ),
    path("delete/", accounts.delete, name="delete_account"),
]

urlpatterns = [
    path("", home.page, name="home"),
    path("waiting/", prompts.waiting, name="waiting"),
    path("waiting/stream/", prompts.stream, name="waiting_stream"),
    path("healthz", errors.health, name="health"),
    path(
        "manifest.json",
        login_not_required(
            TemplateView.as_view(
                template_name="manifest.json", content_type="application/manifest+json"
            )
        ),
        name="manifest",
    ),
    path("service-worker.js", offline.service_worker, name="service_worker"),
    path("offline/", offline.page, name="offline"),
    path("accounts/", include(account)),
    path("characters/new/", creation.new, name="new_character"),
    path("characters/export/", transfer.export_own, name="export_own"),
    path("characters/<uuid:character_id>/", include((character, "character"))),
    path("shared/<slug:token>/", include((by_link(reading_a_sheet), "shared"))),
    path("drafts/<uuid:draft_id>/", creation.draft, name="draft"),
    path("drafts/<uuid:draft_id>/save/", creation.save, name="save_draft"),
    path("drafts/<uuid:draft_id>/discard/", creation.discard, name="discard_draft"),
    path("import/", transfer.upload, name="import"),
    path("import/<uuid:upload_id>/", transfer.confirm, name="confirm_import"),
    path("blank/<slug:game>.pdf", printing.blank, name="blank"),
    path("parties/new/", parties.start, name="new_party"),
    path("parties/sample/", parties.sample, name="sample_party"),
    path("parties/<uuid:party_id>/", include((party, "party"))),
    path("join/<slug:token>/", members.join, name="join"),
    path("display/<slug:token>/", include((display, "display"))),
]
