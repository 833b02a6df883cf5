"""Styles, scripts and pages use nothing that Safari 16.0, Chrome 108 or Firefox 121 lacks.

No such browser can be run here, so this looks for the newer features that are most easily reached
for. What only improves a page where it is known, such as `field-sizing`, is allowed.
"""

import re

import pytest
from django.conf import settings

# Each pattern, with an example that it must catch.
CSS = {
    r"\b(light-dark|color-mix|contrast-color|anchor|round|if)\(": "color: light-dark(#000, #fff)",
    r"\b(rgb|hsl|oklch|lch|lab)\(from\b": "color: rgb(from red r g b / 50%)",
    r"(^|[{;\s])&": ".a { & > b { color: red } }",
    r"(?m)^\s*[^@\s{}][^{}@]*\{[^{}]*\{": ".a { color: red; b { color: blue } }",
    r"@(scope|starting-style|property|position-try)\b": "@starting-style { a { opacity: 0 } }",
    r"@media[^{]*[<>]": "@media (width >= 600px) { a { top: 0 } }",
    r":(popover-open|user-invalid|user-valid|open|dir)\b|::details-content": "a:popover-open {}",
    r":nth-(last-)?child\([^)]* of ": "li:nth-child(2 of .on) {}",
    r"\d(r?lh|cap|rex|rch)\b": "height: 2lh",
    r'(?<!"; )content: "[^"]*" /': 'a { content: "+" / "" }',
    r"(?<![-\w])(user-select|mask|backdrop-filter):(?<!; user-select:)(?<!;\n  mask:)": "{ mask: a",
}
JAVASCRIPT = {
    r"\.(checkVisibility|(show|hide|toggle)Popover|getHTML)\(": ".getHTML()",
    r"\.(toSorted|toReversed|toSpliced|isWellFormed|union|intersection|difference)\(": ".union(b)",
    r"\b(Object|Map)\.groupBy|Array\.fromAsync|Promise\.(withResolvers|try)": "Object.groupBy(a)",
    r"AbortSignal\.any|URL\.(canParse|parse)|RegExp\.escape|Response\.json": "URL.parse(a)",
    r"requestIdleCallback|navigator\.userActivation|cookieStore": "requestIdleCallback(a)",
    r"\.(keys|values|entries)\(\)\.(map|filter|some|every|find|forEach|toArray)": ".keys().map(f)",
    r"new FormData\([^)]*,": "new FormData(form, submitter)",
    r"\(\?<[=!]": "/(?<=a)b/",
    r"\bstatic \{|\bwith \{ type": "class A { static { b() } }",
}
HTML = {
    r"\s(popover|popovertarget|commandfor|closedby)\b(?=[=\s>])": "<nav popover>",
    r'<search\b|type="importmap"': "<search>",
}


def sources(*patterns):
    folders = [settings.ASSETS_DIR / name for name in ("static", "templates")]
    return [path for folder in folders for each in patterns for path in folder.rglob(each)]


@pytest.mark.parametrize(
    ("files", "too_new"), [("*.css", CSS), ("*.js", JAVASCRIPT), ("*.html", HTML)]
)
def test_nothing_is_too_new(files, too_new):
    assert [each for each, example in too_new.items() if not re.search(each, example)] == []
    # Bootstrap names its own browsers, which are older, and carries its own prefixes.
    paths = [path for path in sources(files) if path.parent.name != "bootstrap"]
    found = [
        f"{path.name}: {match[0][-60:]}"
        for path in paths
        for text in [re.sub(r"(?s)/\* .*?\*/|@page .*?\n", "", path.read_text())]
        for pattern in too_new
        for match in re.finditer(pattern, text)
    ]
    assert paths
    assert found == []
