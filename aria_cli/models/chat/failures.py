"""The ways in which asking a chat model can fail."""

from aria_cli.errors import AriaError


class ModelError(AriaError):
    """The model gave no usable reply."""


class UnavailableError(ModelError):
    """The server cannot be reached, is silent or is busy, so another request would fare no better."""


class NotRunningError(UnavailableError):
    """Nothing listens at the address, on this machine."""


class SetupError(ModelError):
    """Waiting will not help: a model has to be installed, or a setting corrected."""


class NoModelError(SetupError):
    """The server has no chat model, and none was asked for."""


class RejectedError(ModelError):
    """The server did not accept the form of the request. `refusal` holds its own words."""

    def __init__(self, cause: str, remedy: str, refusal: str = "") -> None:
        super().__init__(cause, remedy)
        self.refusal = refusal


class PromptTooLongError(ModelError):
    """The prompt does not fit in the model's context."""


class BadReplyError(ModelError):
    """The server works, but the model's text is not what was asked for."""
