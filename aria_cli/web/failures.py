"""Errors as the page shows them."""

from dataclasses import dataclass

from aria_cli.errors import AriaError, NotFoundError


@dataclass(frozen=True, slots=True)
class Failure:
    cause: str
    remedy: str
    status: int = 400


def explain(error: Exception) -> Failure:
    if isinstance(error, NotFoundError):
        return Failure(error.cause, "It may have been deleted meanwhile.", 404)
    if isinstance(error, AriaError):
        return Failure(error.cause, error.remedy)
    return Failure(
        f"Something unexpected went wrong ({type(error).__name__}: {error}).", "This is a bug.", 500
    )
