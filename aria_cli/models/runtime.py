"""ONNX Runtime, as the embedder and the judge use it."""

import os
from pathlib import Path
from typing import Any

_MOST_THREADS = 8


def session(graph: Path) -> Any:
    """A session that runs on the calling thread: a text for each core is faster than all cores on one."""
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # read once, at import
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.log_severity_level = 4
    return onnxruntime.InferenceSession(str(graph), options, ["CPUExecutionProvider"])


def threads() -> int:
    """How many texts to run at once."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(cores, _MOST_THREADS)
