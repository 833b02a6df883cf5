import pytest

from sheets.web.templatetags.markdown import markdown


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("**Bear** and *cub*\nfled", "<p><strong>Bear</strong> and <em>cub</em><br />\nfled</p>"),
        ("# Night", "<h3>Night</h3>"),
        ("<b onclick=x>Hi</b>", "<p>&lt;b onclick=x&gt;Hi&lt;/b&gt;</p>"),
        ("[Go](javascript:alert(1))", "<p>[Go](javascript:alert(1))</p>"),
        ("![Map](/map.png)", '<p>!<a href="/map.png" rel="noreferrer">Map</a></p>'),
    ],
)
def test_simple_formatting_and_nothing_else(text, html):
    assert markdown(text).strip() == html


def test_a_table_has_no_inline_style():
    assert "<th>Coins</th>" in markdown("| Coins |\n|--:|\n| 3 |")
