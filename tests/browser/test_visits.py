"""Browser contexts are used again, so check that a test inherits nothing from the one before."""

import pytest


@pytest.mark.parametrize("turn", range(2))
def test_a_visit_starts_online_and_logged_out_with_nothing_stored(visit, turn):
    page = visit(None, "/healthz")
    assert page.evaluate("[localStorage.length, document.cookie]") == [0, ""]
    page.evaluate("localStorage.left = document.cookie = 'left=behind'")
    page.context.set_offline(True)
