"""People's own text with simple formatting. Raw HTML stays text, and a picture is only a link."""

from django import template
from django.utils.safestring import SafeString
from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore

register = template.Library()

PAGE_HEADINGS = 2  # the page has its own h1 and h2


def _fit_to_page(state: StateCore) -> None:
    for token in state.tokens:
        if token.type in ("heading_open", "heading_close"):
            token.tag = f"h{min(int(token.tag[1]) + PAGE_HEADINGS, 6)}"
        # A table's alignment is an inline style, which the content security policy forbids.
        token.attrs.pop("style", None)
        for child in token.children or ():
            if child.type == "link_open":
                child.attrs["rel"] = "noreferrer"


PARSER = MarkdownIt("commonmark", {"html": False, "breaks": True})
PARSER.enable(["table", "strikethrough"]).disable("image")
PARSER.core.ruler.push("fit_to_page", _fit_to_page)


@register.filter
def markdown(text: str) -> SafeString:
    return SafeString(PARSER.render(text))
