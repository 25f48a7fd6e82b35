"""Open stores for a server's threads, since one `Aria` serves one thread at a time."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from queue import Empty, LifoQueue

from aria_cli.app import Aria


class Pool:
    """Lends an idle `Aria`, or opens another, so that a slow request holds up no other."""

    def __init__(self, open_aria: Callable[[], Aria]) -> None:
        self._open = open_aria
        self._idle: LifoQueue[Aria] = LifoQueue()  # the last one used has its embedder loaded
        self._idle.put(open_aria())  # a store that cannot be opened fails now, not at the first request

    @contextmanager
    def borrow(self) -> Iterator[Aria]:
        try:
            aria = self._idle.get_nowait()
        except Empty:
            aria = self._open()
        try:
            aria.keep_up()
            yield aria
            aria.keep_up(look=False)
        finally:
            self._idle.put(aria)

    def close(self) -> None:
        while not self._idle.empty():
            self._idle.get().close()
