"""The arguments of one request, checked as they are read."""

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

    def flag(self, name: str) -> bool:
        return self.get(name) in (True, "true")


def _wrong(name: str, kind: str) -> UsageError:
    return UsageError(f"The request needs {name!r} as {kind}.", "Reload the page.")
