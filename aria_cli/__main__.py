"""The `aria` command, also as `python -m aria_cli`."""

import gc
import sys


def main() -> None:
    # A short command's objects are mostly modules, which the collector would walk often, and again at exit.
    gc.set_threshold(50_000)
    try:
        from aria_cli.cli.main import run, set_up_process

        sys.exit(run(set_up_process()))
    except KeyboardInterrupt:  # while the command line was still loading
        sys.exit(130)
    finally:
        gc.freeze()


if __name__ == "__main__":
    main()
