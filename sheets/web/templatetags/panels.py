"""Panels: the parts of a page that are redrawn, each only when what it shows has changed.

    {% panel "luck" pool=stats.luck %} ... {% endpanel %}

The body sees only the values that the tag names, and those in the context's `everywhere`. So a
digest of those values says whether a browser's copy is current, and no panel can go stale.
"""

from dataclasses import dataclass, field
from typing import Any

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
        body = fragments.get_or_draw(
            f"{everywhere.get('urls')}/{everywhere['can_edit']}/{name}",
            digest,
            lambda: self.nodelist.render(context.new(everywhere | values)),
        )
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


@register.tag
def panel(parser: Parser, token: Token) -> PanelNode:
    _, name, *pairs = token.split_contents()
    inputs = token_kwargs(pairs, parser)
    body = parser.parse(("endpanel",))
    parser.delete_first_token()
    return PanelNode(parser.compile_filter(name), inputs, body)
