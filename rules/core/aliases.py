"""Keeping the names that released games use, after the contract has renamed them."""

from collections.abc import Callable
from functools import wraps
from operator import attrgetter
from typing import Any, ParamSpec, TypeVar

P = ParamSpec("P")
R = TypeVar("R")
C = TypeVar("C", bound=type)


def keyword_aliases(**new_by_old: str) -> Callable[[Callable[P, R]], Callable[P, R]]:
    """Let a function take a keyword argument by its old name too."""

    def decorate(function: Callable[P, R]) -> Callable[P, R]:
        @wraps(function)
        def call(*args: Any, **kwargs: Any) -> R:
            return function(*args, **{new_by_old.get(k, k): v for k, v in kwargs.items()})

        return call

    return decorate


def field_aliases(**new_by_old: str) -> Callable[[C], C]:
    """Let a dataclass's fields be given, and read, by their old names too."""

    def decorate(cls: Any) -> Any:
        cls.__init__ = keyword_aliases(**new_by_old)(cls.__init__)
        for old, new in new_by_old.items():
            if old not in cls.__dataclass_fields__:
                setattr(cls, old, property(attrgetter(new)))
        return cls

    return decorate
