"""Finds a model's files in the Hugging Face cache, and downloads those that are missing."""

import hashlib
import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from aria_cli.errors import AriaError
from aria_cli.listener import Listener

PROBE_TIMEOUT_S = 5
_SAMPLE_BYTES = 1 << 16


class DownloadError(AriaError):
    """A model's files cannot be fetched. The cause goes on from the model's name: "cannot be…"."""


def cached(model: str, patterns: Sequence[str]) -> Path | None:
    """The model's folder, if it holds a file for each pattern. `model` may itself be a folder."""
    # huggingface_hub would tell the same, but takes longer to import than the model takes to load.
    repository = _repository(model)
    folders = [Path(model).expanduser()] if is_folder(model) else sorted(repository.glob("snapshots/*"))
    if len(folders) > 1 and (main := repository / "refs" / "main").is_file():
        folders.insert(0, repository / "snapshots" / main.read_text(encoding="utf-8").strip())
    for folder in folders:
        if all(any(path.is_file() for path in folder.glob(pattern)) for pattern in patterns):
            return folder
    return None


def pinned(model: str, commit: str, name: str, listener: Listener) -> Path:
    """One file of one commit, downloaded first if need be."""
    path = _repository(model) / "snapshots" / commit / name
    if path.is_file():
        return path
    require_hub(model)
    return download(model, [name], listener, commit)


def assets(library: str) -> Path:
    """Where the hub's cache keeps what a library makes of the models."""
    return _cache().parent / "assets" / library


def is_folder(model: str) -> bool:
    """Whether the name is a path on this machine rather than a repository."""
    return model.startswith(("~", ".")) or Path(model).is_absolute()


def revision(weights: Path) -> str:
    """A short digest of samples of the weights, the same wherever they were copied from."""
    size = weights.stat().st_size
    digest = hashlib.blake2b(str(size).encode(), digest_size=6)
    with weights.open("rb") as file:
        for eighth in range(8):
            file.seek(size * eighth // 8)
            digest.update(file.read(_SAMPLE_BYTES))
    return digest.hexdigest()


def require_hub(model: str) -> None:
    """Fail quickly if nothing can be downloaded; the client would retry for a long time."""
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    os.environ.setdefault("HF_HUB_VERBOSITY", "error")
    if os.environ.get("HF_HUB_OFFLINE", "").upper() in ("1", "ON", "YES", "TRUE"):
        raise DownloadError(
            "is not downloaded, and HF_HUB_OFFLINE is set.",
            "Unset it once to let aria fetch the model.",
        )
    import ssl
    import urllib.request
    from http.client import HTTPException

    endpoint = os.environ.get("HF_ENDPOINT") or "https://huggingface.co"
    try:
        request = urllib.request.Request(f"{endpoint}/{model}/resolve/main/config.json", method="HEAD")
        urllib.request.build_opener().open(request, timeout=PROBE_TIMEOUT_S).close()
    except (OSError, ValueError, HTTPException) as error:
        # Any answer shows that the hub is there. The client has its own certificates, so it judges those.
        if not hasattr(error, "code") and not isinstance(getattr(error, "reason", None), ssl.SSLError):
            raise DownloadError(
                "cannot be downloaded: there is no connection.",
                "aria fetches it when the network is back.",
            ) from error


def download(model: str, names: Sequence[str], listener: Listener, commit: str | None = None) -> Path:
    """Fetch the first of these files that the repository has, showing progress."""
    from huggingface_hub import hf_hub_download
    from huggingface_hub.errors import EntryNotFoundError

    task = f"Downloading {model}"
    try:
        for name in names:
            try:
                bar = _progress_bar(task, listener)
                return Path(hf_hub_download(model, name, revision=commit, cache_dir=_cache(), tqdm_class=bar))
            except EntryNotFoundError as error:
                if name == names[-1]:
                    raise FileNotFoundError(f"found no {name}") from error
        raise ValueError("no file was named")
    except Exception as error:  # the client raises its HTTP library's errors, its own and the system's
        raise failed_download(error) from error
    finally:
        listener.progress(task, 1, 1)


def failed_download(error: Exception) -> DownloadError:
    reason = (str(error).strip().splitlines() or [type(error).__name__])[0][:120]
    return DownloadError(f"cannot be downloaded ({reason}).")


def _progress_bar(task: str, listener: Listener) -> Any:
    tqdm: Any = __import__("tqdm").tqdm

    class Bar(tqdm):  # type: ignore[misc]
        def __init__(self, *_: Any, total: int | None = None, initial: int = 0, **__: Any) -> None:
            super().__init__(total=total, initial=initial, disable=True)

        def update(self, n: float | None = 1) -> None:
            self.n += n or 0
            listener.progress(task, int(self.n), self.total)

    return Bar


def _repository(model: str) -> Path:
    return _cache() / f"models--{model.replace('/', '--')}"


def _cache() -> Path:
    named = os.environ.get("HF_HUB_CACHE") or os.environ.get("HUGGINGFACE_HUB_CACHE")
    home = os.environ.get("HF_HOME") or Path(os.environ.get("XDG_CACHE_HOME") or "~/.cache", "huggingface")
    return Path(os.path.expandvars(named or Path(home, "hub"))).expanduser()
