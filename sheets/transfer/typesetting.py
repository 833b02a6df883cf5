"""The one call into typst. `pdf` runs it in a child process, so it imports nothing of Django's."""

from functools import cache
from typing import Any

import typst


class TypesettingError(Exception):
    """typst's diagnostic, in a form that can be sent to the parent process."""


@cache
def _fonts() -> typst.Fonts:
    """Typst's own, which cover Latin, Greek and Cyrillic, and the system's for other scripts."""
    return typst.Fonts()


def typeset(sources: Any, data: str) -> bytes:
    """Only when asked for PDF/A does typst say that a glyph is missing, and which."""
    try:
        return typst.compile(
            sources,
            font_paths=_fonts(),
            sys_inputs={"data": data},
            pdf_standards=["a-2b"],
            pdf_tags=False,
        )
    except typst.TypstError as error:
        raise TypesettingError(error.diagnostic) from None
