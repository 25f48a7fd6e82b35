"""Importing, and the documents and feeds that come of it."""

import os
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

from aria_cli.app.base import Base

if TYPE_CHECKING:
    from aria_cli.documents.library import Document, DocumentText
    from aria_cli.feeds.subscriptions import Feed
    from aria_cli.importing.report import ImportReport


class Importing(Base):
    def import_path(
        self,
        path: str | os.PathLike[str],
        *more: str | os.PathLike[str],
        collection: str | None = None,
        pin: bool | None = None,
        catalogue: bool | None = None,
        claims: bool = False,
        again: bool = False,
        password: str | Callable[[str], str | None] | None = None,
        encoding: str | None = None,
    ) -> "ImportReport":
        """Import files, folders and web addresses. One that fails is named in the report and stops nothing.

        A folder keeps `collection`, `pin` and `catalogue` until they are given anew. `claims` reads a list of
        memories, `again` brings back removed and forgotten documents, and `password` opens PDFs: a function
        is asked with the file's path. `encoding` overrides a guessed one, in later syncs too; "" undoes that.
        """
        from aria_cli import importing

        options = importing.Options(collection, pin, catalogue, claims, again, password, encoding)
        return self._with_claims_read(importing.import_paths(self._store, [path, *more], options))

    def import_bytes(
        self,
        data: bytes,
        name: str | None = None,
        *,
        collection: str | None = None,
        catalogue: bool | None = None,
        claims: bool = False,
        again: bool = False,
        password: str | Callable[[str], str | None] | None = None,
        same_name: str = "replace",
        encoding: str | None = None,
    ) -> "ImportReport":
        """Import a file's bytes. `name` tells the format.

        Other bytes under a known name "replace" that document, which keeps its `collection` and `catalogue`
        unless they are given. `same_name` can also be "keep_both", or "refuse" to report it as failed.
        """
        from aria_cli import importing

        options = importing.Options(collection, None, catalogue, claims, again, password, encoding)
        return self._with_claims_read(importing.import_bytes(self._store, data, name, options, same_name))

    def sync(self, *, dry_run: bool = False) -> "ImportReport":
        """Exchange with the other devices, and follow new, edited, moved and deleted imported files."""
        from aria_cli import importing

        with self._exchanging(dry_run=dry_run):
            return importing.sync(self._store, dry_run=dry_run)

    def documents(
        self,
        *,
        collection: str | None = None,
        pinned: bool | None = None,
        catalogue: bool | None = None,
        limit: int | None = None,
        tag: str | None = None,
    ) -> "list[Document]":
        """The documents and feed items that match every filter given, in the order of their sources.

        `tag` matches in any case, and takes in the tags nested in it: `garden` finds `garden/beds`.
        """
        from aria_cli.documents import library

        return library.listed(
            self._store, pinned=pinned, catalogue=catalogue, collection=collection, limit=limit, tag=tag
        )

    def document(self, document_id: str) -> "DocumentText":
        """One document with its guide, chunks and links, by its id, path, file name or title."""
        from aria_cli.documents import naming, note_links

        return note_links.text_with_links(self._store, naming.resolve(self._store, os.fspath(document_id)))

    def remove_document(
        self, id_or_path: str | os.PathLike[str], *, dry_run: bool = False
    ) -> "list[Document]":
        """Remove a document by id or name, or all from a file or folder. Sync leaves them out; files stay."""
        from aria_cli.documents import removing

        return removing.remove(self._store, os.fspath(id_or_path), dry_run=dry_run)

    def add_feed(
        self, url: str, *, authors: Iterable[str] | None = None, collection: str | None = None
    ) -> "Feed":
        """Follow an RSS or Atom feed, keeping only the posts of `authors` if given. Fetches nothing yet."""
        from aria_cli.feeds import subscriptions

        return subscriptions.add(self._store, url, authors, collection)

    def feeds(self) -> "list[Feed]":
        """The feeds that are followed."""
        from aria_cli.feeds import subscriptions

        return subscriptions.listed(self._store)

    def remove_feed(self, id_or_url: str, *, keep_items: bool = False) -> "Feed":
        """Stop following a feed, and remove its items unless told to keep them."""
        from aria_cli.feeds import subscriptions

        return subscriptions.remove(self._store, id_or_url, keep_items=keep_items)

    def sync_feeds(
        self, id_or_url: str | None = None, *, timeout_s: float = 20, again: bool = False
    ) -> "ImportReport":
        """Fetch what is new in one feed or all. One that fails is named in the report and stops nothing."""
        from aria_cli.importing.feeds import syncing

        return syncing.sync(self._store, id_or_url, timeout_s, again=again)

    def _with_claims_read(self, report: "ImportReport") -> "ImportReport":
        """Claims from a list or an export go to no other tool until the judge has read them."""
        if report.claims:
            from aria_cli.privacy.marking import read_all

            read_all(self._store)
        return report
