from typing import Any

from django import forms
from django.conf import settings
from django.contrib.auth.forms import UserCreationForm

from sheets.models import User
from sheets.services.accounts import NAME_TAKEN


class SignUpForm(UserCreationForm[User]):
    class Meta:
        model = User
        fields = ("username", "email")
        help_texts = {
            "username": "The name that your table sees. Letters and digits, with no spaces.",
            "email": "Optional. It is used only to reset a lost password.",
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["password1"].help_text = "At least 8 characters."
        self.fields["password2"].help_text = ""
        self.fields["username"].widget.attrs["autocomplete"] = "username"
        if not settings.MAIL_IS_SET_UP:
            del self.fields["email"]

    def clean_username(self) -> str:
        name: str = self.cleaned_data["username"]
        if User.objects.spellings(name):
            raise forms.ValidationError(NAME_TAKEN)
        return name


class PreferencesForm(forms.ModelForm[User]):
    paper = forms.ChoiceField(label="Paper size", choices=User.PaperSize.choices)

    class Meta:
        model = User
        fields = ("email", "rolls_own_dice")
        help_texts = {"email": "It is used only to reset a lost password."}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial["paper"] = self.instance.paper_size
        if not settings.MAIL_IS_SET_UP:
            del self.fields["email"]

    def save(self, commit: bool = True) -> User:
        self.instance.paper_size = self.cleaned_data["paper"]
        return super().save(commit)


class DeleteAccountForm(forms.Form):
    password = forms.CharField(
        strip=False, widget=forms.PasswordInput({"autocomplete": "current-password"})
    )

    def __init__(self, user: User, data: Any) -> None:
        super().__init__(data)
        self.user = user

    def clean_password(self) -> str:
        if not self.user.check_password(self.cleaned_data["password"]):
            raise forms.ValidationError("That is not your password.")
        return ""
