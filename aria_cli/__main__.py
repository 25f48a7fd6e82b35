"""`python -m aria_cli` is the `aria` command."""

from aria_cli.cli.main import main

main()
