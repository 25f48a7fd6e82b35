"""Gets the judge ready: from the cache, or on first use from the hub."""

import json
import os
import zlib
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from aria_cli.errors import AriaError
from aria_cli.listener import Listener
from aria_cli.models import hub, runtime

if TYPE_CHECKING:
    from aria_cli.models.judge.judge import Judge

# The variable names the folder of another training run, to try it before it is shipped.
TRAINED = Path(os.environ.get("ARIA_JUDGE_FILES") or Path(__file__).with_name("trained"))
CALIBRATION = "calibration.json"
_LAYOUT = 2  # of the assembled folder


class JudgeError(AriaError):
    """The judge cannot be had."""


def is_at_hand() -> bool:
    """Whether the judge can be loaded without a download."""
    return _folder(TRAINED).is_dir()


def damage() -> list[str]:
    """Read all the judge's files, and name those that are damaged. The next `load` does not use them."""
    from aria_cli.models.judge import assembling, base

    folder = _folder(TRAINED)
    is_damaged = folder.is_dir() and not assembling.is_sound(folder, afresh=True)
    return [*base.discard_damaged(), *([folder.name] if is_damaged else [])]


def load(listener: Listener, trained: Path = TRAINED) -> "Judge":
    """The judge, which one process loads once. Raises `JudgeError` if it cannot be had."""
    from aria_cli.models.judge.assembling import assemble, is_sound

    folder = _folder(trained)
    try:
        if not is_sound(folder):
            if folder.is_dir():
                listener.notice("The judge's files are damaged, so aria makes them again.")
                _opened.cache_clear()
            assemble(trained, folder, listener)
        return _opened(folder, trained, (trained / CALIBRATION).read_text(encoding="utf-8"))
    except hub.DownloadError as error:
        remedy = error.remedy or "aria tries again later."
        raise JudgeError(f"The judge's model {error.cause}", remedy) from error
    except runtime.RuntimeMissingError as error:
        raise JudgeError(f"The judge needs a part that is missing: {error.cause}", error.remedy) from error
    except Exception as error:  # the system's errors, numpy's, and ONNX Runtime's plain exceptions
        cause = getattr(error, "strerror", None) or "its files are damaged"
        raise JudgeError(
            f"The judge cannot be set up in {folder.parent} ({cause}).", "aria tries again later."
        ) from error


@cache
def _opened(folder: Path, trained: Path, calibration: str) -> "Judge":
    from aria_cli.models.judge.judge import Judge

    return Judge(folder, trained, json.loads(calibration)["temperatures"])


def _folder(trained: Path) -> Path:
    """Beside the base model's files, under a name that changes whenever the trained ones do."""
    edition = zlib.crc32(
        b"".join((trained / name).read_bytes() for name in ("adapter.npz", "graph.onnx")), _LAYOUT
    )
    return hub.assets("aria") / f"judge-{edition:08x}"
