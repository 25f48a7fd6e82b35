"""Finds a model's files in the Hugging Face cache, and downloads those that are missing."""

import hashlib
import os
import re
import zlib
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from aria_cli.errors import AriaError
from aria_cli.listener import Listener
from aria_cli.models import integrity

PROBE_TIMEOUT_S = 5
_SAMPLE_BYTES = 1 << 16


class DownloadError(AriaError):
    """A model's files cannot be fetched. The cause goes on from the model's name: "cannot be…"."""


class MissingFileError(DownloadError):
    """The hub has the model, but not this file."""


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


def pinned(model: str, commit: str, name: str, sha256: str, listener: Listener) -> Path:
    """One file of one commit, downloaded first if it is missing or damaged."""
    path = pinned_path(model, commit, name)
    if discard_if_damaged(path, sha256):
        listener.notice(f"{name} of {model} is damaged, so aria downloads it again.")
    if not path.is_file():
        require_hub(model)
        path = download(model, [name], listener, commit)
        if discard_if_damaged(path, sha256):
            raise DownloadError(f"cannot be downloaded ({name} arrived damaged).")
    return path


def pinned_path(model: str, commit: str, name: str) -> Path:
    return _repository(model) / "snapshots" / commit / name


def discard_if_damaged(path: Path, digest: str = "") -> bool:
    """Delete a downloaded file that does not have this digest, or else that in its name in the cache."""
    blob = path.resolve()
    digest = digest or (blob.name if path.is_symlink() else "")
    if not (path.is_file() and re.fullmatch("[0-9a-f]{40}|[0-9a-f]{64}", digest)):
        return False
    as_in_git = hashlib.sha1(b"blob %d\0" % blob.stat().st_size, usedforsecurity=False)
    with blob.open("rb") as file:
        found = hashlib.file_digest(file, lambda: as_in_git if len(digest) == 40 else hashlib.sha256())
    if found.hexdigest() == digest:
        return False
    path.unlink(missing_ok=True)
    blob.unlink(missing_ok=True)
    return True


def discard_damaged(files: Sequence[Path], *, afresh: bool = False) -> bool:
    """Delete those of a cached model's files that are damaged, and tell whether any was."""
    receipt = assets("aria") / f"checked-{zlib.crc32(b''.join(map(bytes, files))):08x}"
    return not integrity.is_sound(
        files, lambda: not any(map(discard_if_damaged, files)), receipt, afresh=afresh
    )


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
        if (status := getattr(error, "code", 0)) >= 500 or status == 429:
            raise _refusal(status) from error
        # Any other answer shows that the hub is there. The client has its own token and certificates.
        if not hasattr(error, "code") and not isinstance(getattr(error, "reason", None), ssl.SSLError):
            raise DownloadError(
                "cannot be downloaded: there is no connection.",
                "aria fetches it when the network is back.",
            ) from error


def download(model: str, names: Sequence[str], listener: Listener, commit: str | None = None) -> Path:
    """Fetch the first of these files that the repository has, showing progress."""
    from huggingface_hub import hf_hub_download

    task = f"Downloading {model}"
    clear_litter(model)
    try:
        for name in names:
            try:
                bar = _progress_bar(task, listener)
                return Path(hf_hub_download(model, name, revision=commit, cache_dir=_cache(), tqdm_class=bar))
            except (
                Exception
            ) as error:  # the client raises its HTTP library's errors, its own and the system's
                if _status_of(error) != 404 or type(error).__name__ == "RepositoryNotFoundError":
                    raise failed_download(error) from error
        raise MissingFileError(f"cannot be downloaded (found no {names[-1]}).")
    finally:
        listener.progress(task, 1, 1)


def clear_litter(model: str) -> None:
    """Delete what killed downloads have left, which the client never resumes. A running one holds a lock."""
    from filelock import FileLock

    repository = _repository(model)
    for part in repository.glob("blobs/*.incomplete"):
        lock = _cache() / ".locks" / repository.name / f"{part.name.partition('.')[0]}.lock"
        with suppress(OSError), FileLock(lock, timeout=0):  # its Timeout is an OSError
            part.unlink()


def failed_download(error: BaseException) -> DownloadError:
    if status := _status_of(error):
        return _refusal(status)
    while error.__cause__:  # the client's own words are the same for every failure
        error = error.__cause__
    reason = (str(error).strip().splitlines() or [type(error).__name__])[0][:120]
    return DownloadError(f"cannot be downloaded ({reason}).")


def _status_of(error: BaseException) -> int | None:
    """The HTTP status that led to an error."""
    status: int | None = getattr(getattr(error, "response", None), "status_code", None)
    return status or (_status_of(error.__cause__) if error.__cause__ else None)


def _refusal(status: int) -> DownloadError:
    from http.client import responses

    cause = f"cannot be downloaded: the hub answered {status} {responses.get(status, '')}".strip() + "."
    if status in (401, 403, 404):
        return DownloadError(cause, "Check the model's name, HF_TOKEN, and whether a proxy blocks the hub.")
    return DownloadError(cause, "aria tries again later.")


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
