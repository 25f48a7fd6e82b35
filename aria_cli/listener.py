"""How the library tells a front end what is going on. The library itself never prints."""


class Listener:
    """Receives notices and progress. This base class ignores both."""

    def notice(self, text: str) -> None:
        """Something the user should know that is not part of the result."""

    def advise(self, news: str, remedy: str) -> None:
        """A notice with a remedy. A front end may put an `errors.Remedy` into its own words."""
        self.notice(f"{news} {remedy}".strip())

    def progress(self, task: str, done: int, total: int | None) -> None:
        """A long task has advanced. It is over when `done == total`."""
