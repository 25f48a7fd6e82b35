"""Runs aria and kills it at the Nth tick of SQLite's work. With N = 0 it prints the ticks instead."""

import atexit
import os
import signal
import sys

import apsw

from aria_cli.__main__ import main

ticks = 0
fatal = int(sys.argv.pop(1))


def tick(*_):
    global ticks
    ticks += 1
    if ticks == fatal:
        os.kill(os.getpid(), signal.SIGKILL)


def watch(connection):
    connection.set_progress_handler(lambda: bool(tick()), 200)  # within statements
    connection.exec_trace = lambda *_: tick() or True  # and between them


apsw.connection_hooks.append(watch)
atexit.register(lambda: print(ticks, file=sys.stderr))
main()
