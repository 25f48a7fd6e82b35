"""Exchanges in passing. With nothing new it loads little and writes nothing, and it never fails a command."""

from typing import TYPE_CHECKING

from aria_cli.devices import keys
from aria_cli.devices.folder import Folder
from aria_cli.errors import AriaError
from aria_cli.store import reverting, tracking
from aria_cli.store.store import Store

if TYPE_CHECKING:
    from aria_cli.devices.exchanging import Exchange

_SEEN, _RESTING = "devices_folder_seen", "devices_folder_rests_until"
_PATIENCE_S = 1.0
_THOROUGH_PATIENCE_S = 30.0
_REST_S = 60  # after the folder has kept one command waiting, the next ones leave it alone


def keep_up(store: Store, *, look: bool) -> None:
    """Exchange if something has changed here or, with `look`, in the folder."""
    if reverting.is_recording(store):  # undoing that would take back what another device did
        return
    try:
        own = keys.load(store)
        has_news = tracking.is_unsent(store)
        if own is None or not (look or has_news):
            return
        folder = None if _is_resting(store) else _reach(store, own)
        if has_news or (folder and _signature(store, folder) != store.get_meta(_SEEN)):
            _exchange_briefly(store, own, folder)
    except AriaError as error:
        store.listener.notice(str(error))
    except Exception as error:  # or else no command would work any more, not even the one to leave the group
        store.listener.notice(
            f"The exchange with your other devices failed ({type(error).__name__})."
            " This is a bug. For the traceback, run: aria --debug sync"
        )


def exchange(store: Store) -> "Exchange | None":
    """Exchange now, whatever it takes. None if this device has not joined others."""
    if (own := keys.load(store)) is None:
        return None
    from aria_cli.devices import exchanging

    with exchanging.alone(store):
        try:
            folder = open_folder(own)
            done = exchanging.run(store, own, folder, thorough=True)
        except OSError as error:
            exchanging.prepared(store)
            store.listener.notice(problem := _trouble(own, error))
            return exchanging.Exchange(reached=False, problems=(problem,))
        _note_seen(store, folder)
    if done.received:
        from aria_cli.privacy import marking

        marking.read_all(store)
    return done


def open_folder(own: keys.Keys) -> Folder:
    return Folder(own.folder, _THOROUGH_PATIENCE_S)


def _exchange_briefly(store: Store, own: keys.Keys, folder: Folder | None) -> None:
    from aria_cli.devices import exchanging
    from aria_cli.store import locks

    with locks.held(store, exchanging.LOCK, wait_s=_PATIENCE_S) as held:
        # Listed again, since another process may have written a file before it gave up the lock.
        folder = _reach(store, own) if held and folder else None
        if folder is None:
            if held and store.value("SELECT 1 FROM changes LIMIT 1"):
                exchanging.prepared(store)  # so that the changes bear the time at which they were made
            return
        try:
            done = exchanging.run(store, own, folder, thorough=False)
        except OSError as error:
            _rest(store)
            store.listener.notice(_trouble(own, error))
            return
        _note_seen(store, folder)
    if done.received:
        store.vectors.fill_if_few()


def _reach(store: Store, own: keys.Keys) -> Folder | None:
    try:
        return Folder(own.folder, _PATIENCE_S)
    except TimeoutError:
        _rest(store)
    except OSError:
        pass  # as while a stick is unplugged. `aria sync` says so
    return None


def _note_seen(store: Store, folder: Folder) -> None:
    with store.write():
        store.set_meta(_SEEN, _signature(store, folder))
        store.set_meta(_RESTING, None)


def _signature(store: Store, folder: Folder) -> str:
    """It also changes when the store is copied or upgraded."""
    return f"{folder.signature()} {store.home.database.stat().st_ino} {store.value('PRAGMA user_version')}"


def _rest(store: Store) -> None:
    store.set_meta(_RESTING, store.now().timestamp() + _REST_S)


def _is_resting(store: Store) -> bool:
    return bool(0 < (store.get_meta(_RESTING) or 0) - store.now().timestamp() <= _REST_S)


def _trouble(own: keys.Keys, error: OSError) -> str:
    return (
        f"Cannot exchange with your other devices through {own.folder}: {error.strerror}."
        " Nothing is lost, and aria tries again. If the folder has moved, join it there."
    )
