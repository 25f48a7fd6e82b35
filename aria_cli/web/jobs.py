"""Long work (an upload, a dream, a reindex), done one at a time beside the requests."""

import secrets
import threading
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field

from aria_cli.app import Aria
from aria_cli.errors import AriaError
from aria_cli.listener import Listener
from aria_cli.web.failures import Failure, explain, in_page_words

_STOP_WAIT_S = 5.0
_JOBS_KEPT = 20  # so that a window still finds its result after another window has started a job


@dataclass
class Job(Listener):
    """What the page polls."""

    name: str
    running: bool = True
    task: str = ""
    share: float | None = None
    notices: list[str] = field(default_factory=list)
    result: object = None
    failure: Failure | None = None
    stopping: bool = False
    file: str | None = None  # the name of an upload
    controls: list[str] = field(default_factory=list)  # for the remedies among the notices
    id: str = field(default_factory=lambda: secrets.token_hex(8))

    def notice(self, text: str) -> None:
        if text not in self.notices:
            self.notices.append(text)

    def advise(self, news: str, remedy: str) -> None:
        advice = in_page_words(news, remedy)
        super().advise(advice.cause, advice.remedy)
        if advice.control:
            self.controls.append(advice.control)

    def progress(self, task: str, done: int, total: int | None) -> None:
        if self.stopping and done != total:
            raise KeyboardInterrupt  # all long work withstands Ctrl-C, so that is how it is stopped
        self.task, self.share = task, done / total if total else None


class Jobs:
    def __init__(self) -> None:
        self.current: Job | None = None
        self._recent: deque[Job] = deque(maxlen=_JOBS_KEPT)
        self._starting = threading.Lock()
        self._thread: threading.Thread | None = None

    def start(self, name: str, work: Callable[[Aria], object], file: str | None = None) -> Job:
        """Begin the work on a store of its own."""
        with self._starting:
            if self.current and self.current.running:
                raise AriaError(f"aria is still busy with the {self.current.name}.", "Let it finish first.")
            self.current = Job(name, file=file)
            self._recent.append(self.current)
            self._thread = threading.Thread(target=_run, args=(self.current, work), daemon=True)
            self._thread.start()
            return self.current

    def find(self, job_id: str | None) -> Job | None:
        """A recent job, or without an id the latest."""
        return next((job for job in list(self._recent) if job.id == job_id), None) if job_id else self.current

    def stop(self) -> None:
        """Ask the running job to end at its next step."""
        if self.current:
            self.current.stopping = True

    def close(self) -> None:
        self.stop()
        if self._thread:
            self._thread.join(_STOP_WAIT_S)


def _run(job: Job, work: Callable[[Aria], object]) -> None:
    try:
        with Aria.open(listener=job) as aria:
            job.result = work(aria)
    except KeyboardInterrupt:
        job.failure = Failure("Stopped.", "What was finished is kept.")
    except Exception as error:
        job.failure = explain(error)
    finally:
        job.running = False
