"""The `aria` command, also as `python -m aria_cli`."""

import sys


def main() -> None:
    try:
        from aria_cli.cli.main import run, set_up_process

        sys.exit(run(set_up_process()))
    except KeyboardInterrupt:  # while the command line was still loading
        sys.exit(130)


if __name__ == "__main__":
    main()
