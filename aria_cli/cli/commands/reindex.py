"""`aria reindex`"""

from typing import TYPE_CHECKING

from aria_cli.cli.common import Json, new_app, open_aria
from aria_cli.cli.terminal import counted, report, say

if TYPE_CHECKING:
    from aria_cli.maintenance.reindexing import Reindexed

app = new_app()


@app.command(epilog="Example: aria reindex")
def reindex(as_json: Json = False) -> None:
    """Rebuild the search index, as after a change of embedder.

    It can be stopped at any time: the next run goes on from there.
    """
    with open_aria() as aria:
        report(aria.reindex(), as_json, _show)


def _show(done: "Reindexed") -> None:
    earlier = done.items - done.embedded
    rest = f" ({earlier:,} had their vectors already)" if earlier > 0 else ""
    say(f"Indexed {counted(done.items, 'item')} with {done.model}{rest}.")
