"""The file beside the database that names the folder and holds the keys. No backup or export has them."""

import json
import os
from pathlib import Path
from typing import NamedTuple

from aria_cli.errors import AriaError
from aria_cli.store.store import Store


class Keys(NamedTuple):
    """All but the folder are in hexadecimal."""

    folder: str
    secret: str  # from the passphrase
    salt: str  # the one that this device writes with
    derived: dict[str, str]  # the key for each salt that was met


def path_of(store: Store) -> Path:
    return store.home.database.with_name(f"{store.home.database.name}.key")


def load(store: Store) -> Keys | None:
    """None if this device has not joined."""
    try:
        return Keys(**json.loads(path_of(store).read_bytes()))
    except FileNotFoundError:
        return None
    except (OSError, ValueError, TypeError) as error:
        raise AriaError(
            f"Cannot read {path_of(store)}, so nothing is exchanged with your other devices.",
            "Join again with: aria devices join FOLDER",
        ) from error


def save(store: Store, keys: Keys) -> None:
    path = path_of(store)
    draft = path.with_name(f"{path.name}-new")
    draft.unlink(missing_ok=True)
    with open(draft, "x", encoding="ascii", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
        json.dump(keys._asdict(), file)
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)
