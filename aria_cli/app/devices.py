"""One memory on several devices."""

import os
from typing import TYPE_CHECKING

from aria_cli.app.base import Base

if TYPE_CHECKING:
    from aria_cli.devices.exchanging import Exchange
    from aria_cli.devices.membership import Device, Joined


class Devices(Base):
    def join_devices(
        self, folder: str | os.PathLike[str], passphrase: str, *, name: str | None = None
    ) -> "Joined":
        """Start or join the group of devices in a folder that a sync tool carries, and merge with it."""
        from aria_cli.devices import membership

        return membership.join(self._store, folder, passphrase, name)

    def devices(self) -> "list[Device]":
        """This device, then the others. Empty if it has not joined."""
        from aria_cli.devices import membership

        self.keep_up()
        return membership.listed(self._store)

    def remove_device(self, name: str) -> "Device":
        """Take in a device's files and delete them. This device's own name leaves the group."""
        from aria_cli.devices import membership

        return membership.remove(self._store, name)

    def exchange(self) -> "Exchange | None":
        """Exchange with the other devices, waiting for a slow folder. None if this one has not joined."""
        from aria_cli.devices import automatic

        done = automatic.exchange(self._store)
        self._store.vectors.fill()
        return done
