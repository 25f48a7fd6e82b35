"""Expected failures. Each names its cause and a remedy."""


class AriaError(Exception):
    """Something failed in a way the user can act on."""

    exit_code = 1

    def __init__(self, cause: str, remedy: str = "") -> None:
        super().__init__(cause, remedy)
        self.cause = cause
        self.remedy = remedy

    def __str__(self) -> str:
        return f"{self.cause} {self.remedy}".strip()


class UsageError(AriaError):
    """The request itself is wrong: an empty text, an unknown value, a missing flag."""

    exit_code = 2


class NotFoundError(AriaError):
    """An id names nothing."""


class StoreError(AriaError):
    """The database file cannot be read or written."""
