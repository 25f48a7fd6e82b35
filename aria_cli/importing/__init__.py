"""Importing and syncing: the ways in, each of which gives one report.

A path goes to `files`, which walks folders and follows edits and moves; bytes go to `uploads`, and a web
address to `addresses`. Each has `formats.readers` turn a file into text and `documents.storing` keep it.
A file of many documents, such as a mailbox, goes through `bundles`. Old chats, aria's own exports and feeds
have a package each. `batch` holds the options and the tally that all of them share.
"""

import os
from collections.abc import Iterable
from pathlib import Path

from aria_cli.documents import roots
from aria_cli.documents.roots import Root
from aria_cli.importing.batch import Batch, Options
from aria_cli.importing.files import FileSync
from aria_cli.importing.formats import readers
from aria_cli.importing.report import ImportReport
from aria_cli.store.store import Store

__all__ = ["Options", "import_bytes", "import_paths", "sync"]


def import_paths(store: Store, paths: Iterable[str | os.PathLike[str]], options: Options) -> ImportReport:
    """Import files, folders and web addresses. A bad one is named in the report and stops nothing."""
    from aria_cli.importing import addresses

    batch = Batch(store, options)
    named: dict[str, Root] = {}
    for given in [os.fspath(path) for path in paths]:
        if addresses.is_address(given):
            with batch.attempt(addresses.shown(given)):
                addresses.take(batch, given)
            continue
        with batch.attempt(given):
            path = Path(given) if os.path.lexists(given) else Path(os.path.expanduser(given))  # noqa: PTH111
            os.stat(given and path)  # noqa: PTH116  # as a Path, an empty name would be the current folder
            if options.claims:
                from aria_cli.importing import claim_lists

                claim_lists.import_list(batch, readers.load(path), given)
            elif path.is_dir() or not batch.take_named(path):
                real = os.path.realpath(path)
                named[real] = Root(
                    real, path.is_dir(), options.collection, options.standing, options.encoding
                )
    if named:
        FileSync(batch, named).run()
    return batch.finish()


def import_bytes(
    store: Store, data: bytes, name: str | None, options: Options, same_name: str = "replace"
) -> ImportReport:
    """Import a pipe's or an upload's bytes, which sync leaves be. For `same_name` see `uploads.SameName`."""
    from aria_cli.importing import uploads

    batch = Batch(store, options)
    name = name and roots.shown(name)
    try:
        with batch.attempt(name or uploads.UNNAMED):
            uploads.take(batch, data, name, same_name)
        return batch.finish()
    except KeyboardInterrupt:
        for line in uploads.done_so_far(batch):
            store.listener.notice(line)
        raise


def sync(store: Store, *, dry_run: bool = False) -> ImportReport:
    """Revisit every folder and file that was imported."""
    batch = Batch(store, Options(), dry_run=dry_run)
    FileSync(batch, None).run()
    return batch.finish()
