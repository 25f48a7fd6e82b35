"""The arguments of one request, checked as they are read."""

from datetime import date, datetime

from aria_cli.errors import UsageError


class Arguments(dict[str, object]):
    def text(self, name: str) -> str:
        value = self.get(name)
        if not isinstance(value, str):
            raise _wrong(name, "text")
        return value

    def optional(self, name: str) -> str | None:
        """A text that may be left out or empty."""
        return self.text(name) if self.get(name) else None

    def count(self, name: str) -> int:
        value = self.text(name)
        if not (value.isdecimal() and len(value) < 10):
            raise _wrong(name, "a whole number")
        return int(value)

    def moment(self, name: str) -> date | None:
        """A day or a time in ISO form, which may be left out."""
        if (value := self.optional(name)) is None:
            return None
        try:
            return datetime.fromisoformat(value) if "T" in value else date.fromisoformat(value)
        except ValueError:
            raise _wrong(name, "a day or a time") from None

    def flag(self, name: str) -> bool:
        return self.get(name) in (True, "true")


def _wrong(name: str, kind: str) -> UsageError:
    return UsageError(f"The request needs {name!r} as {kind}.", "Reload the page.")
