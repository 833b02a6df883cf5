"""Panels: the parts of a page that are redrawn, each only when what it shows has changed.

    {% panel "luck" pool=stats.luck %} ... {% endpanel %}

The body sees only the values that the tag names, and those in the context's `everywhere`. So a
digest of those values says whether a browser's copy is current, and no panel can go stale.

    {% reuse row.id row=row %} ... {% endreuse %}

This does the same for a row or a card, but only on the server: it is drawn again only when its
values have changed. The values without names tell it apart from the others in its loop.
"""

from dataclasses import dataclass, field
from typing import Any
from urllib.parse import quote

from django import template
from django.template.base import FilterExpression, NodeList, Parser, Token, token_kwargs
from django.utils.html import format_html

from sheets.web import fragments, release

register = template.Library()


@dataclass
class Redraw:
    """In the context as `redraw`, it collects the panels that differ from those a browser holds."""

    held: frozenset[str]
    panels: list[str] = field(default_factory=list)
    digests: list[str] = field(default_factory=list)  # of all the panels, redrawn or not


def _reuse(
    body: NodeList, context: template.Context, name: str, digest: str, values: dict[str, Any]
) -> str:
    everywhere = context["everywhere"]
    place = f"{everywhere.get('urls')}/{everywhere['can_edit']}/{name}"
    seen = {**everywhere, "everywhere": everywhere, **values}
    return fragments.get_or_draw(place, digest, lambda: body.render(context.new(seen)))


class PanelNode(template.Node):
    def __init__(
        self, name: FilterExpression, inputs: dict[str, FilterExpression], body: NodeList
    ) -> None:
        self.name = name
        self.inputs = inputs
        self.nodelist = body

    def render(self, context: template.Context) -> str:
        name = self.name.resolve(context)
        everywhere = context["everywhere"]
        values: dict[str, Any] = {key: each.resolve(context) for key, each in self.inputs.items()}
        digest = fragments.digest_of(name, everywhere["can_edit"], values)
        redraw: Redraw | None = context.get("redraw")
        if redraw:
            redraw.digests.append(digest)
            if digest in redraw.held:
                return ""
        body = _reuse(self.nodelist, context, name, digest, values)
        html = format_html(
            '<div id="panel-{}" class="panel" data-digest="{}" data-viewer="{}">{}</div>',
            name,
            digest,
            # Pages of version 1 know nothing of releases, but they reload when this differs.
            release.digest(),
            body,
        )
        if redraw:
            redraw.panels.append(html)
        return html


class ReuseNode(template.Node):
    def __init__(
        self,
        source: str,
        names: list[FilterExpression],
        inputs: dict[str, FilterExpression],
        body: NodeList,
    ) -> None:
        self.source = source
        self.names = names
        self.inputs = inputs
        self.nodelist = body

    def render(self, context: template.Context) -> str:
        values = {key: each.resolve(context) for key, each in self.inputs.items()}
        name = quote("/".join([self.source, *(str(each.resolve(context)) for each in self.names)]))
        return _reuse(self.nodelist, context, name, fragments.digest_of(name, values), values)


@register.tag
def reuse(parser: Parser, token: Token) -> ReuseNode:
    _, *bits = token.split_contents()
    names = [parser.compile_filter(bit) for bit in bits if "=" not in bit]
    inputs = token_kwargs([bit for bit in bits if "=" in bit], parser)
    body = parser.parse(("endreuse",))
    parser.delete_first_token()
    source = f"{parser.origin.template_name!s}:{token.lineno}" if parser.origin else ""
    return ReuseNode(source, names, inputs, body)


@register.tag
def panel(parser: Parser, token: Token) -> PanelNode:
    _, name, *pairs = token.split_contents()
    inputs = token_kwargs(pairs, parser)
    body = parser.parse(("endpanel",))
    parser.delete_first_token()
    return PanelNode(parser.compile_filter(name), inputs, body)
