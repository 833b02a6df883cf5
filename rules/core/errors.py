class RuleError(Exception):
    """A refusal, worded for the person who asked. `field` is the input that caused it."""

    def __init__(self, message: str, field: str = "") -> None:
        super().__init__(message)
        self.message = message
        self.field = field


class FileError(RuleError):
    """A fault in a user's file, and the place in the file where it is."""

    def __init__(self, cause: str, place: str = "") -> None:
        super().__init__(f"{place}: {cause}" if place else cause)
        self.cause = cause
        self.place = place

    def within(self, outer: str) -> "FileError":
        return type(self)(self.cause, ", ".join(filter(None, (outer, self.place))))


class UnreadableError(FileError):
    """A file of a kind that cannot be read. Its owner is also told which kinds can."""


def check_version(version: int, newest: int) -> None:
    if version > newest:
        raise FileError(
            f"This is version {version}, from a newer Tableside. "
            f"This one reads up to version {newest}.",
            "version",
        )
