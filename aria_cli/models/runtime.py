"""ONNX Runtime, as the embedder and the judge use it."""

import os
import sys
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from aria_cli.errors import AriaError

_MOST_THREADS = 8
_begun: dict[tuple[Path, int], Future[Any]] = {}


class RuntimeMissingError(AriaError):
    """ONNX Runtime cannot be imported, so no local model can run."""


def session(graph: Path) -> Any:
    """A session that runs on the calling thread: a text for each core is faster than all cores on one."""
    begun = _begun.pop(_version(graph), None)
    return begun.result() if begun else _maker(graph)()


def begin(graph: Path) -> None:
    """Have another core make the session that will soon be asked for. What goes wrong shows then."""
    with suppress(RuntimeMissingError, OSError):
        if (version := _version(graph)) not in _begun:
            _begun[version] = ThreadPoolExecutor(1).submit(_maker(graph))


def _version(graph: Path) -> tuple[Path, int]:
    """A damaged file is downloaded again to the same place."""
    return graph, graph.stat().st_ctime_ns


def _maker(graph: Path) -> Callable[[], Any]:
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # read once, at import
    try:
        import onnxruntime
    except (ImportError, OSError) as error:
        raise _missing(error) from error
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.log_severity_level = 4
    return partial(onnxruntime.InferenceSession, str(graph), options, ["CPUExecutionProvider"])


def _missing(error: Exception) -> RuntimeMissingError:
    reason = (str(error).strip().splitlines() or [type(error).__name__])[0][:160].rstrip(".")
    remedy = "Install it again: pip install --force-reinstall onnxruntime"
    if sys.platform == "win32" and not isinstance(error, ModuleNotFoundError):
        remedy = "Install Microsoft's Visual C++ runtime: https://aka.ms/vs/17/release/vc_redist.x64.exe"
    return RuntimeMissingError(f"ONNX Runtime cannot be loaded ({reason}).", remedy)


def threads() -> int:
    """How many texts to run at once."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(cores, _MOST_THREADS)
