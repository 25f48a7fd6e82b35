"""Where a cited passage is to be found: a path with its line or page, which a terminal can open."""

import os
import re
from pathlib import Path
from typing import TYPE_CHECKING

from aria_cli.cli.terminal import Hyperlink

if TYPE_CHECKING:
    from aria_cli.search.hit import Hit


def place_of(hit: "Hit") -> str:
    """`~/notes/boiler.md:12` or `~/lease.pdf#page=3`. Empty unless the hit is from a file or an address."""
    source = hit.source or ""
    page = f"#page={hit.page}" if hit.page else ""
    if hit.kind == "chunk" and re.match("https?://", source):
        return Hyperlink(source + page, source + page)
    if hit.kind != "chunk" or not Path(source).is_absolute():
        return ""
    home = os.path.expanduser("~") + os.sep  # noqa: PTH111  # Path.home() raises where there is none
    short = f"~{os.sep}{source.removeprefix(home)}" if source.startswith(home) else source
    shown = short + (f":{hit.line}" if hit.line else page)
    if not os.path.isfile(source):  # noqa: PTH113  # it is within a zip, or gone
        return shown
    return Hyperlink(shown, Path(source).as_uri() + page)
