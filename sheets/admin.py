"""For the host: accounts and ownership. Sheets change only through the write path."""

from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.auth import admin as auth_admin
from django.contrib.auth.models import Group
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest

from sheets.models import Character, Membership, Party, User
from sheets.services import accounts, characters, commands, parties

admin.site.site_header = admin.site.site_title = "Tableside administration"
admin.site.unregister(Group)


class OneByOne(admin.ModelAdmin[Any]):
    """Deleting several goes through `delete_model`, which does what each deletion entails."""

    view_on_site = False  # being the host gives no right to a sheet or a party

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> None:
        with transaction.atomic():
            for each in queryset:
                self.delete_model(request, each)


@admin.register(User)
class UserAdmin(OneByOne, auth_admin.UserAdmin[User]):
    fieldsets = (
        (None, {"fields": ("username", "password", "email")}),
        ("Access", {"fields": ("is_active", "is_staff", "is_superuser")}),
    )
    list_display = ("username", "email", "is_active", "is_superuser", "last_login")
    list_filter = ("is_active", "is_superuser")

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Django follows foreign keys, and no key says that a party ends with its last GM."""
        listed, counts, *refusals = super().get_deleted_objects(objs, request)
        if ending := [party for user in objs for party in parties.ending_with(user)]:
            counts = {"parties, for want of a GM": len(ending), **counts}
            listed = [*(f"Party, with its log, stash and journal: {p}" for p in ending), *listed]
        return listed, counts, *refusals

    def delete_model(self, request: HttpRequest, obj: User) -> None:
        accounts.delete(obj)


class MembershipInline(admin.TabularInline[Membership, Party]):
    """Read-only: the party's own settings do what a change of membership entails."""

    model = Membership
    can_delete = False
    readonly_fields = ("user", "is_gm")
    max_num = 0


class PartyForm(forms.ModelForm[Party]):
    new_gm = forms.ModelChoiceField(
        User.objects.order_by("username"), required=False, label="Make a GM of"
    )

    class Meta:
        model = Party
        fields = ("name", "archived")


@admin.register(Party)
class PartyAdmin(OneByOne):
    form = PartyForm
    list_display = ("name", "archived", "created")
    search_fields = ("name",)
    inlines = (MembershipInline,)

    def save_model(self, request: HttpRequest, obj: Party, form: Any, change: bool) -> None:
        with commands.unchecked() as changes:
            if not change:
                obj.save()
            changes.update_party(obj, name=obj.name, archived=obj.archived)
            if gm := form.cleaned_data["new_gm"]:
                parties.join(obj, gm)
                parties.set_gm(changes, obj, gm, True)

    def delete_model(self, request: HttpRequest, obj: Party) -> None:
        with commands.unchecked() as changes:
            parties.dissolve(changes, obj)


@admin.register(Character)
class CharacterAdmin(OneByOne):
    readonly_fields = (
        "name",
        "game",
        "party",
        "is_npc",
        "archived",
        "revision",
        "options",
        "sheet",
    )
    fieldsets = (
        (
            None,
            {
                "fields": ("owner", *readonly_fields),
                "description": "Changing the owner deletes the former owner's private notes on "
                "this character for good, and revokes its share link.",
            },
        ),
    )
    autocomplete_fields = ("owner",)
    list_display = ("name", "game", "owner", "party", "archived")
    list_select_related = ("owner", "party")
    search_fields = ("name", "owner__username")

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def save_model(self, request: HttpRequest, obj: Character, form: Any, change: bool) -> None:
        if "owner" in form.changed_data:
            with commands.unchecked() as changes:
                [character] = changes.lock(Character.objects.filter(pk=obj.pk))
                characters.give(changes, character, obj.owner)

    def delete_model(self, request: HttpRequest, obj: Character) -> None:
        with commands.unchecked() as changes:
            characters.leave_table(changes, obj)
            changes.delete(obj)
